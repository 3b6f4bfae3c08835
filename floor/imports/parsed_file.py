"""Parses a file's rows into field values, collecting an error for each bad cell."""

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
    """One line of the file, with its parsed values."""

    line: Line
    values: dict[str, Any] = field(default_factory=dict)
    """The values are keyed by field name. A blank cell has no key."""
    is_valid: bool = True


class ParsedFile:
    """The rows of a file, parsed according to a layout, and the errors found so far."""

    def __init__(self, data: bytes, layout: headers.Layout) -> None:
        sheet, self.ignored_sheets = headers.find_sheet(data, layout)
        self.columns = layout.columns
        self.errors = CellErrors()
        self._header = sheet.header
        self._column_indexes = self._locate_columns(layout.fields_in(sheet.header))
        # A printed list repeats its header on each page.
        below = (line for line in sheet.below if line.cells != sheet.header.cells)
        lines = list(islice(below, MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            message = gettext("A file holds at most %(most)s rows. Split it.")
            raise BadFile(message % {"most": f"{MAX_ROWS:,}"})
        if not lines:
            raise BadFile(gettext("The file has no rows below its header."))
        self.rows = [self._parse_row(line) for line in lines]
        used = {index for line in (sheet.header, *lines) for index in line.cells}
        self.ignored_columns = [
            self._heading(index) for index in sorted(used - {*self._column_indexes.values()})
        ]

    def add_error(self, row: Row, name: str, cause: str) -> None:
        """Record an error in the row's cell for the named field, and mark the row invalid."""
        column = self.columns[name]
        index = self._column_indexes.get(name)
        heading = column.headings.partition(",")[0] if index is None else self._heading(index)
        value = "" if column.secret or index is None else row.line.cells.get(index, "")
        self.errors.add(row.line.number, heading, value, cause)
        row.is_valid = False

    def reject_duplicates(self, name: str) -> None:
        """Record an error for each row that repeats an earlier row's value of the named field."""
        first: dict[Hashable, Row] = {}
        for row in self.rows:
            if name in row.values and first.setdefault(row.values[name], row) is not row:
                self.add_duplicate_error(row, name, first[row.values[name]])

    def add_duplicate_error(self, row: Row, name: str, earlier: Row) -> None:
        self.add_error(row, name, gettext("Is also in row %(row)s") % {"row": earlier.line.number})

    def _locate_columns(self, fields: dict[int, str]) -> dict[str, int]:
        """Return each field's column index. Raises `BadFile` if two columns hold one field."""
        indexes: dict[str, int] = {}
        for index, name in fields.items():
            if indexes.setdefault(name, index) != index:
                cause = gettext("Means the same as the column %(other)s. Keep one")
                parameters = {"other": self._heading(indexes[name])}
                heading = self._heading(index)
                letter = get_column_letter(index + 1)
                self.errors.add(self._header.number, letter, heading, cause % parameters)
        self.errors.raise_if_any()
        return indexes

    def _heading(self, index: int) -> str:
        return excerpt(self._header.cells.get(index, get_column_letter(index + 1)))

    def _parse_row(self, line: Line) -> Row:
        row = Row(line)
        last = max(line.cells)
        if self._header.width is not None and last >= self._header.width:
            cause = gettext("Has more cells than the header. Put quotes around a cell with a comma")
            # The cells have shifted, so any of them may be a PIN. The error quotes none.
            self.errors.add(line.number, self._heading(last), "", cause)
            return Row(line, is_valid=False)
        for name, index in self._column_indexes.items():
            column = self.columns[name]
            try:
                if index in line.cells:
                    row.values[name] = column.parse(cells.validate(line.cells[index]))
                elif not column.may_be_blank:
                    raise Unreadable(gettext("Must not be blank"))
            except Unreadable as error:
                self.add_error(row, name, error.problem)
        return row
