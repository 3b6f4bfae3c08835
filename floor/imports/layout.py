"""Describes the columns of one kind of import, and recognizes their headings."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from dealing.phrases import Phrase
from floor.imports.sheets import Line
from floor.imports.synonyms import normalize, synonym_table

_MAX_HEADING_LENGTH = 100
_PARENTHESES = re.compile(r"\(.*\)")


class Column(NamedTuple):
    """One column that an import recognizes, and how to parse its cells."""

    label: Phrase
    headings: str
    """These are the accepted headings, separated by commas. Error messages name the first."""
    parse: Callable[[str], Any]
    required: bool = False
    may_be_blank: bool = True
    secret: bool = False
    """A secret column's values never appear in errors or in the preview."""
    display: Callable[[Any], str] = str
    """This formats a parsed value for the preview."""


@dataclass
class Layout:
    """The columns of one kind of import."""

    columns: Mapping[str, Column]
    """The columns are keyed by the field that each one fills."""
    sheet_names: str
    """In a workbook, a sheet with one of these comma-separated names is preferred."""
    other_layout: "Layout | None" = None
    """This is another kind of import, whose header could be mistaken for this one's."""

    @cached_property
    def _field_by_heading(self) -> dict[str, str]:
        return synonym_table({field: column.headings for field, column in self.columns.items()})

    def fields_in(self, line: Line) -> dict[int, str]:
        """Return the field for each recognized heading in the line, keyed by column index."""
        fields = {index: self._field(cell) for index, cell in line.cells.items()}
        named = [index for index, field in fields.items() if field == "name"]
        # Beside "Nombre completo" and "Apellidos", a plain "Nombre" is the first name.
        if len(named) > 1 and "last_name" in fields.values():
            plain = (i for i in named if normalize(line.cells[i]) in ("name", "nombre"))
            fields |= dict.fromkeys(plain, "first_name")
        return {index: field for index, field in fields.items() if field}

    def missing_from(self, fields: Collection[str]) -> list[str]:
        """Return the headings of the required columns that are not among these fields."""
        if "first_name" in fields and "last_name" in fields:
            fields = [*fields, "name"]
        return [
            column.headings.partition(",")[0]
            for field, column in self.columns.items()
            if column.required and field not in fields
        ]

    def fits(self, line: Line) -> bool:
        """Return whether the line has the heading of every required column."""
        return not self.missing_from(self.fields_in(line).values())

    def belongs_to_other_layout(self, line: Line) -> bool:
        return self.other_layout is not None and self.other_layout.fits(line)

    def _field(self, heading: str) -> str | None:
        # Parentheses may matter, as in "Name (last)", or not, as in "Born (mm/dd/yyyy)".
        heading, known = heading[:_MAX_HEADING_LENGTH], self._field_by_heading
        return known.get(normalize(heading)) or known.get(normalize(_PARENTHESES.sub("", heading)))
