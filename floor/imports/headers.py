"""Which sheet holds the list, where its header is, and what each column means."""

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
_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"


class Column(NamedTuple):
    label: Phrase
    headings: str
    """With commas between them. The first is the one that messages ask for."""
    read: Callable[[str], Any]
    needed: bool = False
    may_be_blank: bool = True
    secret: bool = False
    tell: Callable[[Any], str] = str
    """Puts a value into words, for the preview."""


@dataclass
class Layout:
    columns: Mapping[str, Column]
    """By the detail that each one gives."""
    sheet_names: str
    unlike: "Layout | None" = None
    """Another kind of list, whose header would pass for this one's."""

    @cached_property
    def _details(self) -> dict[str, str]:
        return synonym_table({detail: column.headings for detail, column in self.columns.items()})

    def details_in(self, line: Line) -> dict[int, str]:
        headings = {
            at: normalize(_PARENTHESES.sub("", cell[:_MAX_HEADING_LENGTH]))
            for at, cell in line.cells.items()
        }
        return {at: self._details[one] for at, one in headings.items() if one in self._details}

    def missing_from(self, line: Line) -> list[str]:
        found = self.details_in(line).values()
        return [
            column.headings.partition(",")[0]
            for detail, column in self.columns.items()
            if column.needed and detail not in found
        ]

    def is_for_another(self, line: Line) -> bool:
        return self.unlike is not None and not self.unlike.missing_from(line)


class SheetWithHeader(NamedTuple):
    sheet: str
    header: Line
    below: Iterator[Line]


def find_sheet(data: bytes, layout: Layout) -> tuple[SheetWithHeader, list[str]]:
    """The list, and the names of the other sheets. A file is known by its bytes, not its name."""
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
    fitting = _matching_sheets(sheets, layout)
    named = [
        one for one in fitting if normalize(one.sheet) in synonym_table({0: layout.sheet_names})
    ]
    if len(chosen := named or fitting) > 1:
        said = gettext("Several sheets could be the list: %(sheets)s. Save one by itself.")
        raise BadFile(said % {"sheets": ", ".join(excerpt(one.sheet) for one in chosen)})
    return chosen[0], [excerpt(sheet.name) for sheet in sheets if sheet.name != chosen[0].sheet]


def _matching_sheets(sheets: list[Sheet], layout: Layout) -> list[SheetWithHeader]:
    """Those with every column that is needed, the likeliest first. Raises if there is none."""

    def known(line: Line) -> int:
        return len(set(layout.details_in(line).values()))

    found = []
    for sheet in sheets:
        top, failure = _first_lines(sheet)
        if top:
            header = max(top, key=known)
            below = _remaining_lines(top[top.index(header) + 1 :], failure, sheet)
            found.append(SheetWithHeader(sheet.name, header, below))
        elif failure:
            raise failure
    if not found:
        raise BadFile(gettext("The file is empty."))
    found.sort(key=lambda one: -known(one.header))
    whole = [one for one in found if not layout.missing_from(one.header)]
    if fitting := [one for one in whole if not layout.is_for_another(one.header)]:
        return fitting
    if whole:
        raise BadFile(gettext("These are the columns of another kind of list."))
    header = found[0].header
    facts = {"row": header.number, "columns": ", ".join(layout.missing_from(header))}
    if known(header):
        raise BadFile(gettext("The header in row %(row)s lacks the columns: %(columns)s.") % facts)
    raise BadFile(gettext("No header was found. It needs the columns: %(columns)s.") % facts)


def _first_lines(sheet: Sheet) -> tuple[list[Line], BadFile | None]:
    """A failure waits, since it may only come of trying the wrong separator."""
    top = []
    try:
        for line in islice(sheet.lines, _LINES_SEARCHED):
            top.append(line)
    except BadFile as failure:
        return top, failure
    return top, None


def _remaining_lines(top: list[Line], failure: BadFile | None, sheet: Sheet) -> Iterator[Line]:
    yield from top
    if failure:
        raise failure
    yield from sheet.lines
