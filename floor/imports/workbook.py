"""XLSX. With defusedxml installed, openpyxl refuses XML that expands entities."""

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

_EXACT_BELOW = 10**15  # a spreadsheet keeps fifteen digits
_PADDING = re.compile(r"0[0 -]*")


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def sheets(self) -> list[Sheet]:
        """Those that are not hidden."""
        with _errors_as_damaged_file():
            self._check_size()
            return [
                Sheet(sheet.title, self._lines(sheet))
                for sheet in self._open(data_only=False).worksheets
                if sheet.sheet_state == "visible"
            ]

    def _check_size(self) -> None:
        """zipfile inflates no more than a part declares."""
        parts = ZipFile(io.BytesIO(self._data)).infolist()
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise damaged_file_error()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            said = gettext("The workbook unpacks to more than %(size)s MB. Save the list as CSV.")
            raise BadFile(said % {"size": MAX_UNPACKED_BYTES // MEGABYTE})

    def _open(self, *, data_only: bool) -> Any:
        source = io.BytesIO(self._data)
        return openpyxl.load_workbook(source, read_only=True, data_only=data_only, keep_links=False)

    @cached_property
    def _computed(self) -> Any:
        """openpyxl gives formulas or their results, and the results alone hide a missing one."""
        return self._open(data_only=True)

    def _lines(self, sheet: Any) -> Iterator[Line]:
        results = None
        with _errors_as_damaged_file():
            for number, row in _rows(sheet):
                cells = {at: cell for at, cell in enumerate(row) if cell is not EMPTY_CELL}
                texts = {at: _cell_text(cell) for at, cell in cells.items()}
                if formulas := [at for at, cell in cells.items() if _needs_computing(cell)]:
                    results = results or _rows(self._computed[sheet.title])
                    computed = next(found for at, found in results if at == number)
                    texts |= {at: _formula_result(computed[at]) for at in formulas}
                if found := {at: text for at, text in texts.items() if text}:
                    yield Line(number, found)


@contextmanager
def _errors_as_damaged_file() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception:  # openpyxl has no error of its own: a damaged part raises nearly anything
        raise damaged_file_error() from None


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs declare too few rows, and the rest would be lost
    previous = None
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), start=1):
        if number > MAX_ROW:
            raise damaged_file_error()
        if row is not previous:  # one tuple stands for every row of a gap, which may be a million
            yield number, row
        previous = row


def _needs_computing(cell: Any) -> bool:
    return cell.data_type == "f" and not TEXT_FORMULA.fullmatch(str(cell.value))


def _formula_result(cell: Any) -> str:
    never_computed = cell.value is None and cell.data_type == "n"
    return "#N/A" if never_computed else _cell_text(cell)


def _cell_text(cell: Any) -> str:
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
    """As the sheet shows it: 7 is 007 in the format 000, and 00-07 in 00-00."""
    pattern = re.sub(r'[\\"#]|_.|\[[^]]*]', "", number_format.partition(";")[0]).strip()
    if not _PADDING.fullmatch(pattern):
        return digits
    places = pattern.count("0")
    digits = digits.zfill(places)
    return digits[:-places] + pattern.replace("0", "{}").format(*digits[-places:])
