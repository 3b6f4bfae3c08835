"""Finds the sheet to import, and its header row."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext

from floor.imports.errors import BadFile, excerpt
from floor.imports.layout import Layout
from floor.imports.sheets import Line, Sheet
from floor.imports.synonyms import normalize, synonym_table

_LINES_SEARCHED = 30


class SheetWithHeader(NamedTuple):
    """A sheet's name, its header line, the cells above the header and the lines below it."""

    name: str
    header: Line
    above: list[str]
    below: Iterator[Line]
    rank: tuple[int, int]
    """This counts the headings that were recognized or, if none was, the columns."""


def find_sheet(sheets: list[Sheet], layout: Layout, header_row: int | None) -> SheetWithHeader:
    """Return the sheet that has the layout's header, or else the one that comes closest."""
    found = [headed for sheet in sheets if (headed := _find_header(sheet, layout, header_row))]
    if not found:
        raise BadFile(gettext("The file is empty."))
    found.sort(key=lambda sheet: sheet.rank, reverse=True)
    matches = [
        sheet
        for sheet in found
        if layout.fits(sheet.header) and not layout.belongs_to_other_layout(sheet.header)
    ]
    preferred = synonym_table({True: layout.sheet_names})
    chosen = [sheet for sheet in matches if normalize(sheet.name) in preferred] or matches or found
    # The readings of a text file with each separator all have the same name.
    if matches and len({sheet.name for sheet in chosen}) > 1:
        message = gettext("Several sheets could be the list: %(sheets)s. Save one by itself.")
        raise BadFile(message % {"sheets": ", ".join(excerpt(sheet.name) for sheet in chosen)})
    return chosen[0]


def _find_header(sheet: Sheet, layout: Layout, header_row: int | None) -> SheetWithHeader | None:
    def recognized(line: Line) -> int:
        return len(set(layout.fields_in(line).values()))

    top: list[Line] = []
    failure = None
    try:
        for line in islice(sheet.lines, _LINES_SEARCHED):
            top.append(line)
    except BadFile as error:
        if not top:
            raise
        # The error waits until the rows are read, because it may come from a wrong separator.
        failure = error
    if not top:
        return None
    if header_row is None:
        header = max(top, key=recognized)
    else:
        header = next((line for line in top if line.number == header_row), Line(header_row, {}))

    def below() -> Iterator[Line]:
        yield from top
        if failure:
            raise failure
        yield from sheet.lines

    # A printed list repeats its header on each page.
    rows = (line for line in below() if line.number > header.number and line.cells != header.cells)
    rank = (recognized(header), 0 if recognized(header) else len(header.cells or top[0].cells))
    above = [cell for line in top if line.number < header.number for cell in line.cells.values()]
    return SheetWithHeader(sheet.name, header, above, rows, rank)
