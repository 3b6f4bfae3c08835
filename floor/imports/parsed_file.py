"""A file's rows, with each cell read as its column says."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext
from openpyxl.utils import get_column_letter

from dealing.fields import Unreadable
from floor.imports import cells, headers
from floor.imports.errors import BadFile, CellErrors, excerpt
from floor.imports.limits import MAX_ROWS
from floor.imports.sheets import Line


@dataclass
class Row:
    line: Line
    details: dict[str, Any] = field(default_factory=dict)
    """A blank cell gives none."""
    is_sound: bool = True


class ParsedFile:
    def __init__(self, data: bytes, layout: headers.Layout) -> None:
        found, self.ignored_sheets = headers.find_sheet(data, layout)
        self.columns, self.faults, self._header = layout.columns, CellErrors(), found.header
        self._places = self._place(layout.details_in(found.header))
        # A printed list repeats its header on each page.
        below = (line for line in found.below if line.cells != found.header.cells)
        lines = list(islice(below, MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            said = gettext("A file holds at most %(most)s rows. Split it.")
            raise BadFile(said % {"most": f"{MAX_ROWS:,}"})
        if not lines:
            raise BadFile(gettext("The file has no rows below its header."))
        self.rows = [self._read(line) for line in lines]
        used = {at for line in (found.header, *lines) for at in line.cells}
        self.ignored_columns = [self._heading(at) for at in sorted(used - {*self._places.values()})]

    def fault(self, row: Row, detail: str, cause: str) -> None:
        column, at = self.columns[detail], self._places.get(detail)
        heading = column.headings.partition(",")[0] if at is None else self._heading(at)
        value = "" if column.secret or at is None else row.line.cells.get(at, "")
        self.faults.add(row.line.number, heading, value, cause)
        row.is_sound = False

    def refuse_repeats(self, detail: str) -> None:
        first: dict[Hashable, Row] = {}
        for row in self.rows:
            if detail in row.details and first.setdefault(row.details[detail], row) is not row:
                self.repeats(row, detail, first[row.details[detail]])

    def repeats(self, row: Row, detail: str, earlier: Row) -> None:
        self.fault(row, detail, gettext("Is also in row %(row)s") % {"row": earlier.line.number})

    def _place(self, details: dict[int, str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for at, detail in details.items():
            if places.setdefault(detail, at) != at:
                cause = gettext("Means the same as the column %(other)s. Keep one")
                facts = {"other": self._heading(places[detail])}
                heading, letter = self._heading(at), get_column_letter(at + 1)
                self.faults.add(self._header.number, letter, heading, cause % facts)
        self.faults.check()
        return places

    def _heading(self, at: int) -> str:
        return excerpt(self._header.cells.get(at, get_column_letter(at + 1)))

    def _read(self, line: Line) -> Row:
        row, last = Row(line), max(line.cells)
        if self._header.width is not None and last >= self._header.width:
            cause = gettext("Has more cells than the header. Put quotes around a cell with a comma")
            # The cells have shifted, so any of them may be a secret.
            self.faults.add(line.number, self._heading(last), "", cause)
            return Row(line, is_sound=False)
        for detail, at in self._places.items():
            column = self.columns[detail]
            try:
                if at in line.cells:
                    row.details[detail] = column.read(cells.validate(line.cells[at]))
                elif not column.may_be_blank:
                    raise Unreadable(gettext("Must not be blank"))
            except Unreadable as error:
                self.fault(row, detail, error.problem)
        return row
