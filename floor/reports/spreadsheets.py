"""A document's tables as CSV and XLSX. Rows are written as they come, so any number will do."""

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
_FORMULA_PREFIXES = ("=", "+", "-", "@")


def write_csv(document: Document, file: IO[bytes]) -> None:
    """One table is a plain CSV. Several follow each other, each under its title."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # the mark tells Excel the encoding
    rows, sheets = csv.writer(text), document.sheets
    for at, sheet in enumerate(sheets):
        if len(sheets) > 1:
            rows.writerows([[], [_csv_value(sheet.title)]] if at else [[_csv_value(sheet.title)]])
        rows.writerow(column.title for column in sheet.columns)
        rows.writerows(map(_csv_value, row) for row in sheet.rows)
    if len(sheets) > 1:
        rows.writerows([[], ["About"], *(map(_csv_value, fact) for fact in _about(document))])
    text.detach()


def write_xlsx(document: Document, file: IO[bytes]) -> None:
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        workbook.use_zip64()
        look = cache(lambda **how: workbook.add_format(how))
        for sheet in document.sheets:
            _write_worksheet(
                workbook.add_worksheet(sheet.name.replace("-", " ").capitalize()[:31]), sheet, look
            )
        about = workbook.add_worksheet("About")
        about.set_column(0, 1, 40)
        for row, fact in enumerate(_about(document)):
            for column, words in enumerate(fact):
                about.write_string(row, column, plain_text(words))


def _about(document: Document) -> list[tuple[str, object]]:
    verdict = document.verdict
    said = [("Verdict", f"{verdict.word}. {verdict.meaning}")] if verdict else []
    return [("Report", document.title), ("Made", document.made_at), *said, *document.facts]


def _write_worksheet(page: Any, sheet: Sheet, look: Any) -> None:
    page.freeze_panes(1, 0)
    for at, column in enumerate(sheet.columns):
        page.set_column(at, at, 15 if column.numeric else min(80, 14 + 6 * column.share))
        page.write_string(0, at, column.title, look(bold=True))
    for row, cells in enumerate(sheet.rows, start=1):
        for at, cell in enumerate(map(_unstyled, cells)):
            if isinstance(cell, Money):
                page.write_number(row, at, cell / 100, look(num_format="#,##0.00"))
            elif isinstance(cell, int | float):
                page.write_number(row, at, cell)
            elif isinstance(cell, datetime):  # a sheet knows no zones, so the format names it
                shown = look(num_format=f'yyyy-mm-dd hh:mm:ss "{cell:%Z}"')
                page.write_datetime(row, at, cell.replace(tzinfo=None), shown)
            elif cell is not None:
                page.write_string(row, at, plain_text(cell))


def _csv_value(cell: object) -> object:
    cell = _unstyled(cell)
    if isinstance(cell, Money):
        return Decimal(int(cell)).scaleb(-2)
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime):
        return cell.isoformat(timespec="seconds")
    words = plain_text(cell)
    return f"'{words}" if words.lstrip().startswith(_FORMULA_PREFIXES) else words


def _unstyled(cell: object) -> object:
    return cell.words if isinstance(cell, StyledText) else cell
