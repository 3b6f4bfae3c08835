"""Reads XLSX workbooks. openpyxl refuses XML entity bombs as long as defusedxml is installed."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import MAX_ROW

from floor.imports.errors import BadFile, damaged_file_error
from floor.imports.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES, MEGABYTE
from floor.imports.number_formats import shown_text
from floor.imports.sheet_markup import SheetMarkup
from floor.imports.sheets import TEXT_FORMULA, Line, Sheet, clean_text

_Shown = tuple[str, str | None]
"""This is a cell's text and, if the sheet may show something else, the reason to doubt it."""


class Workbook:
    """An XLSX file, read as sheets of text."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with _errors_as_damaged_file():
            _check_archive(ZipFile(io.BytesIO(data)))
            self._file = self._open(data_only=False)

    def sheets(self) -> list[Sheet]:
        """Return every sheet. A hidden one has no lines."""
        return [
            Sheet(sheet.title, self._lines(sheet) if sheet.sheet_state == "visible" else iter(()))
            for sheet in self._file.wb.worksheets
        ]

    def _open(self, *, data_only: bool) -> Any:
        # Without `read_only`, openpyxl would make an object for each cell of each merged range.
        source = io.BytesIO(self._data)
        file = ExcelReader(
            source, read_only=True, data_only=data_only, keep_links=False, rich_text=True
        )
        file.read()
        return file

    @cached_property
    def _computed(self) -> Any:
        """Return a second copy of the workbook, with formulas' results instead of the formulas.

        Both are needed: in this copy, a formula that was never computed looks like a blank cell.
        """
        return self._open(data_only=True).wb

    @cached_property
    def _awaits_computing(self) -> bool:
        """Return whether the workbook tells a spreadsheet program to compute it on opening."""
        xml = self._file.archive.read(self._file.parser.workbook_part_name)
        return re.search(rb'fullCalcOnLoad="(1|true)"', xml) is not None

    def _lines(self, sheet: Any) -> Iterator[Line]:
        with _errors_as_damaged_file():
            parts = {listed.name: part.target for listed, part in self._file.parser.find_sheets()}
            markup = SheetMarkup(self._file.archive.read(parts[sheet.title]))
            for number, row in _spread_merged(self._shown_rows(sheet), markup):
                doubts = {
                    index: doubt
                    for index, (text, own) in row.items()
                    if (doubt := _doubt_from(markup, number, index) or own)
                }
                yield Line(number, {index: text for index, (text, _) in row.items()}, None, doubts)

    def _shown_rows(self, sheet: Any) -> Iterator[tuple[int, dict[int, _Shown]]]:
        results = None
        for number, row in _rows(sheet):
            cells = {index: cell for index, cell in enumerate(row) if cell is not EMPTY_CELL}
            shown = {index: _show(cell) for index, cell in cells.items()}
            if formulas := [index for index, cell in cells.items() if _needs_computing(cell)]:
                results = results or _rows(self._computed[sheet.title])
                computed = next(values for n, values in results if n == number)
                shown |= {index: self._formula_result(computed[index]) for index in formulas}
            if filled := {index: cell for index, cell in shown.items() if cell[0]}:
                yield number, filled

    def _formula_result(self, cell: Any) -> _Shown:
        # A program that cannot compute a formula saves no result for it, or a zero.
        is_missing = cell.value is None or (cell.value == 0 and self._awaits_computing)
        return ("#N/A", None) if is_missing and cell.data_type == "n" else _show(cell)


@contextmanager
def _errors_as_damaged_file() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception:
        # openpyxl has no exception class of its own, and a damaged file can raise nearly anything.
        raise damaged_file_error() from None


def _check_archive(archive: ZipFile) -> None:
    """Refuse another kind of workbook, or a zip bomb."""
    if {"content.xml", "xl/workbook.bin", "Index/Document.iwa"} & {*archive.namelist()}:
        raise BadFile(gettext("This is an ODS, XLSB or Numbers file. Save it as XLSX or CSV."))
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
        raise damaged_file_error()
    # The declared sizes suffice, as zipfile inflates no more than those.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = gettext("The workbook unpacks to more than %(size)s MB. Save the list as CSV.")
        raise BadFile(message % {"size": MAX_UNPACKED_BYTES // MEGABYTE})


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    """Yield each row's number and cells, skipping most of any run of missing rows."""
    # Some programs declare too few rows, and openpyxl would drop the rest.
    sheet.reset_dimensions()
    previous = None
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), start=1):
        if number > MAX_ROW:
            raise damaged_file_error()
        # openpyxl yields the same tuple for every row of a gap, which may be a million rows.
        if row is not previous:
            yield number, row
        previous = row


def _needs_computing(cell: Any) -> bool:
    return cell.data_type == "f" and not TEXT_FORMULA.fullmatch(str(cell.value))


def _show(cell: Any) -> _Shown:
    value, is_struck = cell.value, False
    if isinstance(value, CellRichText):
        is_struck = any(run.font.strike for run in value if isinstance(run, TextBlock))
        value = str(value)
    if isinstance(value, str):
        value = clean_text(unescape(value))
    if value in (None, ""):
        return "", None
    if not (text := clean_text(shown_text(value, cell.number_format) or "")):
        cause = gettext("Its number format hides or changes its value. Type it in a text cell")
        return str(value), cause
    return text, _struck_through() if is_struck or cell.font.strike else None


def _spread_merged(
    rows: Iterator[tuple[int, dict[int, _Shown]]], markup: SheetMarkup
) -> Iterator[tuple[int, dict[int, _Shown]]]:
    """Give a merged cell's text to each row beside it, and drop the text that it covers."""
    covered: dict[int, tuple[int, _Shown | None]] = {}
    for number, row in rows:
        covered = {index: cover for index, cover in covered.items() if number <= cover[0]}
        for first, cells in markup.merged.get(number, {}).items():
            if first in row and first not in covered:
                columns = range(first, min(cells.max_col, MAX_COLUMNS))
                covered |= dict.fromkeys(columns, (cells.max_row, None))
                covered[first] = (cells.max_row, row[first])
        merged = {index: shown for index, (_, shown) in covered.items() if shown}
        yield number, {index: row[index] for index in row.keys() - covered.keys()} | merged


def _doubt_from(markup: SheetMarkup, row: int, column: int) -> str | None:
    if row in markup.hidden_rows:
        return gettext("This row is hidden. Unhide it, or delete it")
    if column in markup.hidden_columns:
        return gettext("This column is hidden. Unhide it, or say to ignore it")
    return _struck_through() if (row, column) in markup.struck_cells else None


def _struck_through() -> str:
    return gettext("Is struck through. Delete it, or remove the line")
