"""Writes a report's sheets as CSV or XLSX. Rows are streamed, so memory use stays constant."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import IO, Any

import xlsxwriter
from django.utils import translation

from dealing.phrases import Money, Phrase, Words
from floor.reports.document import Document, Sheet, StyledText, plain_text

MAX_ROWS = 1_048_575
"""An XLSX worksheet holds this many rows below its header."""
_FORMULA_PREFIXES = ("=", "+", "-", "@")
_ABOUT = Phrase("About")


def write_csv(document: Document, file: IO[bytes]) -> None:
    """Write one sheet as a plain CSV, or several in sequence, each under its title."""
    # The byte order mark tells Excel the encoding.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    has_sections = len(document.sheets) > 1
    with translation.override(document.language):
        for sheet in document.sheets:
            if has_sections:
                writer.writerow([_csv_value(sheet.title)])
            writer.writerow(plain_text(column.title) for column in sheet.columns)
            writer.writerows(map(_csv_value, row) for row in sheet.rows)
            if has_sections:
                writer.writerow([])
        if has_sections:
            writer.writerow([plain_text(_ABOUT)])
            writer.writerows(map(_csv_value, fact) for fact in _about(document))
    text.detach()


def write_xlsx(document: Document, file: IO[bytes]) -> None:
    """Write each sheet as a worksheet, followed by a worksheet about the report."""
    with (
        translation.override(document.language),
        xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook,
    ):
        workbook.use_zip64()
        cell_format = cache(lambda **properties: workbook.add_format(properties))
        for sheet in document.sheets:
            _write_worksheet(workbook.add_worksheet(_worksheet_name(sheet)), sheet, cell_format)
        about = workbook.add_worksheet(plain_text(_ABOUT))
        about.set_column(0, 1, 40)
        for row, fact in enumerate(_about(document)):
            for column, text in enumerate(fact):
                about.write_string(row, column, plain_text(text))


def _about(document: Document) -> Iterator[tuple[Words, object]]:
    yield Phrase("Report"), document.title
    yield Phrase("Made"), document.made_at
    if verdict := document.verdict:
        yield Phrase("Verdict"), f"{plain_text(verdict.word)}. {plain_text(verdict.meaning)}"
    yield from document.facts


def _worksheet_name(sheet: Sheet) -> str:
    """Return the start of a sheet's title, within the characters and the length that XLSX takes."""
    return re.sub(r"\W+", " ", plain_text(sheet.title).partition(",")[0]).capitalize()[:31]


def _write_worksheet(worksheet: Any, sheet: Sheet, cell_format: Any) -> None:
    worksheet.freeze_panes(1, 0)
    for index, column in enumerate(sheet.columns):
        worksheet.set_column(index, index, 15 if column.numeric else min(80, 14 + 6 * column.share))
        worksheet.write_string(0, index, plain_text(column.title), cell_format(bold=True))
    for row, cells in enumerate(sheet.rows, start=1):
        for index, cell in enumerate(map(_unstyled, cells)):
            if isinstance(cell, Money):
                worksheet.write_number(row, index, cell / 100, cell_format(num_format="#,##0.00"))
            elif isinstance(cell, int | float):
                worksheet.write_number(row, index, cell)
            # XLSX has no time zones, so the cell's format names the zone.
            elif isinstance(cell, datetime):
                date_format = cell_format(num_format=f'yyyy-mm-dd hh:mm:ss "{cell:%Z}"')
                worksheet.write_datetime(row, index, cell.replace(tzinfo=None), date_format)
            elif cell is not None:
                worksheet.write_string(row, index, plain_text(cell))


def _csv_value(cell: object) -> object:
    """Convert a cell for CSV.

    Text that a spreadsheet would run as a formula is escaped.
    """
    cell = _unstyled(cell)
    if isinstance(cell, Money):
        return Decimal(int(cell)).scaleb(-2)
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime):
        return cell.isoformat(timespec="seconds")
    text = plain_text(cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_PREFIXES) else text


def _unstyled(cell: object) -> object:
    return cell.text if isinstance(cell, StyledText) else cell
