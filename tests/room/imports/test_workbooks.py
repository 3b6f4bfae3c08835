"""Test what a workbook shows that its cells do not hold."""

import io
import zipfile
from datetime import date

import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from floor.imports.number_formats import shown_text
from tests.room.imports.support import repacked, stored, workbook

ROWS = [
    ["Name", "Card", "Excluded", "Reason", "Born"],
    ["Ana Example", 42, True, "Asked"],
    ["Rosa Ejemplo", 43],
]


def edited(edit):
    return workbook(edit=edit, one=ROWS)


def written(write, **settings):
    """Return a workbook with shared strings, as Excel saves them."""
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True, **settings}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        write(sheet, book.add_format)
    return saved.getvalue()


def open_document():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (42, "00000", "00042"),
        (42.00000000000001, "General", "42"),
        (123456789012, "General", "123456789012"),
        (42, '"A-"0000', "A-0042"),
        (123456, r"##\-###", "123-456"),
        (1234, "#,##0.00_);[Red](#,##0.00)", "1234"),
        (0, '"Yes";"Yes";"No"', "No"),
        (0, "000", "000"),
        ("42", '"A"@', "A42"),
        ("42", "0;-0;;@", "42"),
        (date(2027, 3, 25), "[$-F800]dddd, mmmm dd, yyyy", "2027-03-25"),
        (date(2027, 3, 1), "mmm-yy", None),
        (42.5, "0", None),
        (42, "00000.00", None),
        (42, "[<100]000;0", None),
    ],
)
def test_a_value_is_read_as_its_format_shows_it(value, number_format, shown):
    assert shown_text(value, number_format) == shown


def test_rich_text_escapes_and_1904_dates_are_read(upload):
    def write(sheet, style):
        sheet.write_rich_string("A2", "Ana ", style({"bold": True}), "Example\r")
        sheet.write("D2", "Asked\r\nin writing")
        sheet.write_datetime("E2", date(1990, 3, 4), style({"num_format": 14}))

    upload(written(write, date_1904=True), "players")
    ana = ("Ana Example", "42", True, "Asked\nin writing", date(1990, 3, 4))
    assert stored("name", "number", "excluded", "why_excluded", "born")[0] == ana


def test_a_merged_cell_counts_for_each_of_its_rows(upload):
    upload(
        edited(lambda sheet: [sheet.merge_cells(cells) for cells in ("C2:C3", "D2:E3")]), "players"
    )
    assert stored("excluded", "why_excluded") == [(True, "Asked")] * 2


def test_a_merge_of_the_whole_sheet_costs_only_its_rows(upload):
    merge = b'</sheetData><mergeCells><mergeCell ref="D2:XFD1048576"/></mergeCells>'
    file = repacked(workbook(one=ROWS[:2]), lambda xml: xml.replace(b"</sheetData>", merge))
    assert upload(file, "players")["added"] == 1


def test_a_header_of_two_rows_is_read(upload):
    rows = [["Name", None, "Card"], ["First", "Last"], ["Ana", "Example", 42]]
    merge = lambda sheet: [sheet.merge_cells(cells) for cells in ("A1:B1", "C1:C2")]  # noqa: E731
    upload(workbook(edit=merge, one=rows), "players")
    assert stored("name", "number") == [("Ana Example", "42")]


PARTLY_STRUCK = CellRichText("Rosa ", TextBlock(InlineFont(strike=True), "Ejemplo"))
DOUBTFUL = {
    'Row 3, column Name, "Rosa Ejemplo": This row is hidden': written(
        lambda sheet, _: sheet.set_row(2, options={"hidden": True})
    ),
    'Row 1, column C, "Excluded": This column is hidden': written(
        lambda sheet, _: sheet.set_column("C:D", options={"hidden": True})
    ),
    '"TRUE": Is struck through': edited(
        lambda sheet: setattr(sheet["C2"], "font", Font(strike=True))
    ),
    '"Rosa Ejemplo": Is struck through': edited(lambda sheet: sheet.cell(3, 1, PARTLY_STRUCK)),
    '"Ana Example": Is struck through': written(
        lambda sheet, style: sheet.write_rich_string(
            "A2", "Ana ", style({"font_strikeout": True}), "Example"
        )
    ),
    '"42": Its number format hides': workbook([("B2", ";;;")], one=ROWS),
    "formula with no result": written(lambda sheet, _: sheet.write_formula("C2", "=1=1")),
    '"#REF!": Holds a spreadsheet': edited(lambda sheet: sheet.cell(2, 2, "#REF!")),
    "is an ODS": open_document(),
}


@pytest.mark.parametrize("cause", DOUBTFUL)
def test_a_cell_that_may_not_mean_what_it_holds_is_refused(refused, cause):
    assert cause in refused(DOUBTFUL[cause], "players")


def test_a_hidden_sheet_is_named_and_a_hidden_column_can_be_ignored(upload):
    def hide(sheet):
        sheet.column_dimensions["B"].hidden = True

    result = upload(workbook(edit=hide, one=ROWS, hidden=ROWS), "players?columns=B:ignore")
    assert (result["ignored_sheets"], result["ignored_columns"]) == (["hidden"], ["Card"])
