"""Finds the sheet to import, its header row, and the field that each column holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext

from dealing.phrases import Phrase
from floor.imports import delimited
from floor.imports.errors import BadFile, excerpt
from floor.imports.limits import MAX_BYTES, TooLargeError
from floor.imports.sheets import Line, Sheet
from floor.imports.synonyms import normalize, synonym_table
from floor.imports.workbook import Workbook

_LINES_SEARCHED = 30
_MAX_HEADING_LENGTH = 100
_PARENTHESES = re.compile(r"\(.*\)")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = b"%PDF"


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
        headings = {
            index: normalize(_PARENTHESES.sub("", cell[:_MAX_HEADING_LENGTH]))
            for index, cell in line.cells.items()
        }
        return {
            index: self._field_by_heading[heading]
            for index, heading in headings.items()
            if heading in self._field_by_heading
        }

    def missing_from(self, line: Line) -> list[str]:
        """Return the headings of the required columns that the line lacks."""
        found = self.fields_in(line).values()
        return [
            column.headings.partition(",")[0]
            for field, column in self.columns.items()
            if column.required and field not in found
        ]

    def matches_other_layout(self, line: Line) -> bool:
        return self.other_layout is not None and not self.other_layout.missing_from(line)


class SheetWithHeader(NamedTuple):
    """A sheet's name, its header line, and the lines below the header."""

    sheet: str
    header: Line
    below: Iterator[Line]


def find_sheet(data: bytes, layout: Layout) -> tuple[SheetWithHeader, list[str]]:
    """Return the sheet to import, and the names of the sheets that are ignored.

    The file's type is detected from its first bytes, not from its name.
    """
    if len(data) > MAX_BYTES:
        raise TooLargeError
    if data.startswith(_OLD_OFFICE):
        raise BadFile(
            gettext("This is an old .xls file, or has a password. Save it as plain XLSX or CSV.")
        )
    if data.startswith(_PDF):
        raise BadFile(gettext("This is a PDF. Save the list as XLSX or CSV."))
    if not data.startswith(_ZIP):
        return _matching_sheets(delimited.candidate_sheets(data), layout)[0], []
    sheets = Workbook(data).sheets()
    matches = _matching_sheets(sheets, layout)
    named = [
        match
        for match in matches
        if normalize(match.sheet) in synonym_table({0: layout.sheet_names})
    ]
    if len(chosen := named or matches) > 1:
        message = gettext("Several sheets could be the list: %(sheets)s. Save one by itself.")
        raise BadFile(message % {"sheets": ", ".join(excerpt(match.sheet) for match in chosen)})
    return chosen[0], [excerpt(sheet.name) for sheet in sheets if sheet.name != chosen[0].sheet]


def _matching_sheets(sheets: list[Sheet], layout: Layout) -> list[SheetWithHeader]:
    """Return the sheets that have every required column, best match first.

    Raises `BadFile` if there is none.
    """

    def recognized_columns(line: Line) -> int:
        return len(set(layout.fields_in(line).values()))

    candidates = []
    for sheet in sheets:
        top, failure = _first_lines(sheet)
        if top:
            header = max(top, key=recognized_columns)
            below = _remaining_lines(top[top.index(header) + 1 :], failure, sheet)
            candidates.append(SheetWithHeader(sheet.name, header, below))
        elif failure:
            raise failure
    if not candidates:
        raise BadFile(gettext("The file is empty."))
    candidates.sort(key=lambda candidate: -recognized_columns(candidate.header))
    complete = [candidate for candidate in candidates if not layout.missing_from(candidate.header)]
    if matches := [
        candidate for candidate in complete if not layout.matches_other_layout(candidate.header)
    ]:
        return matches
    if complete:
        raise BadFile(gettext("These are the columns of another kind of list."))
    header = candidates[0].header
    parameters = {"row": header.number, "columns": ", ".join(layout.missing_from(header))}
    if recognized_columns(header):
        raise BadFile(
            gettext("The header in row %(row)s lacks the columns: %(columns)s.") % parameters
        )
    raise BadFile(gettext("No header was found. It needs the columns: %(columns)s.") % parameters)


def _first_lines(sheet: Sheet) -> tuple[list[Line], BadFile | None]:
    """Return the lines to search for a header, and any error met while reading them.

    The error is not raised yet, because it may only come from trying the wrong separator.
    """
    top = []
    try:
        for line in islice(sheet.lines, _LINES_SEARCHED):
            top.append(line)
    except BadFile as failure:
        return top, failure
    return top, None


def _remaining_lines(top: list[Line], failure: BadFile | None, sheet: Sheet) -> Iterator[Line]:
    """Yield the lines below the header, raising the error that `_first_lines` held back."""
    yield from top
    if failure:
        raise failure
    yield from sheet.lines
