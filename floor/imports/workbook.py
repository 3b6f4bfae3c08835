"""Reads XLSX workbooks. openpyxl refuses XML entity bombs as long as defusedxml is installed."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cached_property
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import openpyxl
from django.utils.translation import gettext
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.xml.constants import MAX_ROW

from floor.imports.delimited import damaged_file_error
from floor.imports.errors import BadFile
from floor.imports.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES, MEGABYTE
from floor.imports.sheets import TEXT_FORMULA, Line, Sheet, clean_text

_EXACT_BELOW = 10**15  # A spreadsheet keeps only fifteen digits of a number.
_PADDING = re.compile(r"0[0 -]*")


class Workbook:
    """An XLSX file, read as sheets of text."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def sheets(self) -> list[Sheet]:
        """Return the sheets that are not hidden."""
        with _errors_as_damaged_file():
            self._check_size()
            return [
                Sheet(sheet.title, self._lines(sheet))
                for sheet in self._open(data_only=False).worksheets
                if sheet.sheet_state == "visible"
            ]

    def _check_size(self) -> None:
        """Refuse a zip bomb. The declared sizes suffice, as zipfile inflates no more than those."""
        parts = ZipFile(io.BytesIO(self._data)).infolist()
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise damaged_file_error()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            message = gettext(
                "The workbook unpacks to more than %(size)s MB. Save the list as CSV."
            )
            raise BadFile(message % {"size": MAX_UNPACKED_BYTES // MEGABYTE})

    def _open(self, *, data_only: bool) -> Any:
        source = io.BytesIO(self._data)
        return openpyxl.load_workbook(source, read_only=True, data_only=data_only, keep_links=False)

    @cached_property
    def _computed(self) -> Any:
        """Return a second copy of the workbook, with formulas' results instead of the formulas.

        Both are needed: in this copy, a formula that was never computed looks like a blank cell.
        """
        return self._open(data_only=True)

    def _lines(self, sheet: Any) -> Iterator[Line]:
        results = None
        with _errors_as_damaged_file():
            for number, row in _rows(sheet):
                cells = {index: cell for index, cell in enumerate(row) if cell is not EMPTY_CELL}
                texts = {index: _cell_text(cell) for index, cell in cells.items()}
                if formulas := [index for index, cell in cells.items() if _needs_computing(cell)]:
                    results = results or _rows(self._computed[sheet.title])
                    computed = next(values for n, values in results if n == number)
                    texts |= {index: _formula_result(computed[index]) for index in formulas}
                if filled := {index: text for index, text in texts.items() if text}:
                    yield Line(number, filled)


@contextmanager
def _errors_as_damaged_file() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception:
        # openpyxl has no exception class of its own, and a damaged file can raise nearly anything.
        raise damaged_file_error() from None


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


def _formula_result(cell: Any) -> str:
    never_computed = cell.value is None and cell.data_type == "n"
    return "#N/A" if never_computed else _cell_text(cell)


def _cell_text(cell: Any) -> str:
    """Return a cell's value as the text that a CSV file would hold."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case int() | float() if abs(value) >= _EXACT_BELOW:
            return f"{value:E}"
        case int() | float() if value >= 0 and value == int(value):
            return _zero_padded(str(int(value)), cell.number_format)
    return clean_text(str(value))


def _zero_padded(digits: str, number_format: str) -> str:
    """Pad digits as the cell's format shows them.

    For example, 7 is 007 in the format 000, and 00-07 in the format 00-00.
    """
    pattern = re.sub(r'[\\"#]|_.|\[[^]]*]', "", number_format.partition(";")[0]).strip()
    if not _PADDING.fullmatch(pattern):
        return digits
    places = pattern.count("0")
    digits = digits.zfill(places)
    return digits[:-places] + pattern.replace("0", "{}").format(*digits[-places:])
