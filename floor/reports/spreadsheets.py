"""Writes a report's sheets as CSV or XLSX. Rows are streamed, so memory use stays constant."""

import csv
import io
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import IO, Any

import xlsxwriter

from dealing.phrases import Money
from floor.reports.document import Document, Sheet, StyledText, plain_text

MAX_ROWS = 1_048_575
"""An XLSX worksheet holds this many rows below its header."""
_FORMULA_PREFIXES = ("=", "+", "-", "@")


def write_csv(document: Document, file: IO[bytes]) -> None:
    """Write one sheet as a plain CSV, or several in sequence, each under its title."""
    # The byte order mark tells Excel the encoding.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    has_sections = len(document.sheets) > 1
    for sheet in document.sheets:
        if has_sections:
            writer.writerow([_csv_value(sheet.title)])
        writer.writerow(column.title for column in sheet.columns)
        writer.writerows(map(_csv_value, row) for row in sheet.rows)
        if has_sections:
            writer.writerow([])
    if has_sections:
        writer.writerow(["About"])
        writer.writerows(map(_csv_value, fact) for fact in _about(document))
    text.detach()


def write_xlsx(document: Document, file: IO[bytes]) -> None:
    """Write each sheet as a worksheet, followed by a worksheet about the report."""
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        workbook.use_zip64()
        cell_format = cache(lambda **properties: workbook.add_format(properties))
        for sheet in document.sheets:
            _write_worksheet(
                workbook.add_worksheet(sheet.name.replace("-", " ").capitalize()[:31]),
                sheet,
                cell_format,
            )
        about = workbook.add_worksheet("About")
        about.set_column(0, 1, 40)
        for row, fact in enumerate(_about(document)):
            for column, text in enumerate(fact):
                about.write_string(row, column, plain_text(text))


def _about(document: Document) -> list[tuple[str, object]]:
    verdict = document.verdict
    verdict_rows = [("Verdict", f"{verdict.word}. {verdict.meaning}")] if verdict else []
    return [("Report", document.title), ("Made", document.made_at), *verdict_rows, *document.facts]


def _write_worksheet(worksheet: Any, sheet: Sheet, cell_format: Any) -> None:
    worksheet.freeze_panes(1, 0)
    for index, column in enumerate(sheet.columns):
        worksheet.set_column(index, index, 15 if column.numeric else min(80, 14 + 6 * column.share))
        worksheet.write_string(0, index, column.title, cell_format(bold=True))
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
