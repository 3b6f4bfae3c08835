"""Parses a file's rows into field values, collecting an error for each bad cell."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext
from openpyxl.utils import get_column_letter

from dealing.fields import Unreadable
from floor.imports import cells
from floor.imports.errors import CellError, CellErrors, GarbledCell, excerpt
from floor.imports.layout import Column
from floor.imports.limits import MAX_COLUMNS
from floor.imports.options import IGNORE, ImportedColumn, Reading
from floor.imports.sheets import Line


@dataclass
class Row:
    """One line of the file, with its parsed values."""

    line: Line
    values: dict[str, Any] = field(default_factory=dict)
    """The values are keyed by field name. A blank cell has no key."""
    bad_fields: set[str] = field(default_factory=set)

    @property
    def is_valid(self) -> bool:
        return not self.bad_fields


class ParsedFile:
    """The rows of a file, the field that each column holds, and the errors found so far."""

    def __init__(
        self,
        header: Line,
        lines: list[Line],
        columns: Mapping[str, Column],
        fields: dict[int, str],
        encoding: str | None,
        ignored_sheets: list[str],
    ) -> None:
        self.header, self.columns, self.fields = header, columns, fields
        self.rows = [Row(line) for line in lines]
        self.indexes = {name: index for index, name in fields.items() if name != IGNORE}
        examples = dict.fromkeys(header.cells, "")
        for line in reversed(lines):
            examples |= line.cells
        self.unused = sorted(examples.keys() - self.indexes.values())
        self.ignored_sheets = ignored_sheets
        described = [self._describe(index, examples[index]) for index in sorted(examples)]
        self.reading = Reading(encoding, header.number, described)
        self.errors = CellErrors(self.reading)

    def heading(self, index: int) -> str:
        return excerpt(self.header.cells.get(index, get_column_letter(index + 1)))

    def add_error(self, row: Row, name: str, cause: str, needs: str | None = None) -> None:
        """Record an error in the row's cell for the named field, and mark the row invalid."""
        column = self.columns[name]
        if (index := self.indexes.get(name)) is None:
            index, heading = MAX_COLUMNS, column.headings.partition(",")[0]
            value = row.values.get(name, "")
        else:
            heading, value = self.heading(index), row.line.cells.get(index, "")
        shown = "" if column.secret else str(value)
        self.errors.add(CellError(row.line.number, index, heading, shown, cause), needs)
        row.bad_fields.add(name)

    def add_column_error(self, index: int, cause: str) -> None:
        """Record an error in a column as a whole, which the option `columns` can correct."""
        letter, heading = get_column_letter(index + 1), self.header.cells.get(index, "")
        self.errors.add(
            CellError(self.header.number or 1, index, letter, heading, cause), "columns"
        )

    def reject_duplicates(self, name: str) -> None:
        """Record an error for each row that repeats an earlier row's value of the named field."""
        first: dict[Hashable, Row] = {}
        for row in self.rows:
            if name in row.values and first.setdefault(row.values[name], row) is not row:
                self.add_duplicate_error(row, name, first[row.values[name]])

    def add_duplicate_error(self, row: Row, name: str, earlier: Row) -> None:
        self.add_error(row, name, gettext("Is also in row %(row)s") % {"row": earlier.line.number})

    def parse_row(self, row: Row) -> None:
        """Fill in the row's values from its cells."""
        line, last = row.line, max(row.line.cells)
        if self.header.width is not None and last >= self.header.width:
            cause = gettext("Has more cells than the header. Put quotes around a cell with a comma")
            # The cells have shifted, so any of them may be a PIN. The error quotes none.
            self.errors.add(CellError(line.number, last, self.heading(last), "", cause))
            row.bad_fields.update(self.columns)
            return
        for name, index in self.indexes.items():
            if index in line.doubts:
                # The row's other cells are likely to be hidden or struck through as well.
                self.add_error(row, name, line.doubts[index])
                row.bad_fields.update(self.columns)
                return
            try:
                if index in line.cells:
                    row.values[name] = self.columns[name].parse(cells.validate(line.cells[index]))
                elif not self.columns[name].may_be_blank:
                    raise Unreadable(gettext("Must not be blank"))
            except Unreadable as error:
                can_be_encoding = isinstance(error, GarbledCell) and self.reading.encoding
                self.add_error(row, name, error.problem, "encoding" if can_be_encoding else None)

    def _describe(self, index: int, example: str) -> ImportedColumn:
        # Until the columns are right, any of them may hold the PINs.
        if any(column.secret for column in self.columns.values()):
            example = re.sub(r"\d", "•", example)
        heading = excerpt(self.header.cells.get(index, ""))
        letter = get_column_letter(index + 1)
        return ImportedColumn(letter, heading, excerpt(example), self.fields.get(index))
