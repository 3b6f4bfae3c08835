"""Reads a file of any accepted type into parsed rows."""

from itertools import islice

from django.utils.translation import gettext
from openpyxl.utils import get_column_letter

from floor.imports import dates, delimited, names, unused_columns
from floor.imports.errors import BadFile, excerpt
from floor.imports.headers import find_sheet
from floor.imports.layout import Layout
from floor.imports.limits import MAX_BYTES, MAX_ROWS, TooLargeError
from floor.imports.options import IGNORE, Options
from floor.imports.parsed_file import ParsedFile
from floor.imports.sheets import Sheet
from floor.imports.workbook import Workbook

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = b"%PDF"


def read_file(data: bytes, layout: Layout, options: Options) -> ParsedFile:
    """Parse a file. Errors in its rows are collected, and any other error raises `BadFile`."""
    sheets, encoding = _open(data, options.encoding)
    sheet = find_sheet(sheets, layout, options.header_row)
    lines = list(islice(sheet.below, MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        message = gettext("A file holds at most %(most)s rows. Split it.")
        raise BadFile(message % {"most": f"{MAX_ROWS:,}"})
    # A field that the manager gave to one column is taken away from any other.
    recognized = layout.fields_in(sheet.header).items()
    fields = {index: name for index, name in recognized if name not in options.columns.values()}
    fields = dict(sorted((fields | dict(options.columns)).items()))
    ignored = [excerpt(other.name) for other in sheets if other.name != sheet.name]
    parsed = ParsedFile(sheet.header, lines, layout.columns, fields, encoding, ignored)
    if problem := _header_problem(parsed, layout, options):
        raise BadFile(problem[0], reading=parsed.reading, needs=problem[1])
    _check_columns(parsed)
    for row in parsed.rows:
        parsed.parse_row(row)
    names.join_names(parsed)
    dates.settle_dates(parsed, options.date_order)
    unused_columns.check_unused(parsed)
    unused_columns.check_titles(parsed, [sheet.name, *sheet.above])
    return parsed


def _open(data: bytes, encoding: str | None) -> tuple[list[Sheet], str | None]:
    """Return a file's sheets and its encoding. Its first bytes tell its type, not its name."""
    if len(data) > MAX_BYTES:
        raise TooLargeError
    if data.startswith(_OLD_OFFICE):
        raise BadFile(
            gettext("This is an old .xls file, or has a password. Save it as plain XLSX or CSV.")
        )
    if data.startswith(_PDF):
        raise BadFile(gettext("This is a PDF. Save the list as XLSX or CSV."))
    if data.startswith(_ZIP):
        return Workbook(data).sheets(), None
    text, encoding = delimited.decode(data, encoding)
    return delimited.candidate_sheets(text), encoding


def _header_problem(
    parsed: ParsedFile, layout: Layout, options: Options
) -> tuple[str, list[str]] | None:
    """Return why the header cannot be used, with the options that could correct it."""
    header, missing = parsed.header, layout.missing_from(parsed.indexes)
    # An unrecognized first row may be a person, so only the manager can call it the header.
    if options.header_row is None and not layout.fields_in(header):
        message = gettext(
            "No header was found. It needs the columns: %(columns)s. "
            "Or say which row is the header, and which column is which."
        )
        return message % {"columns": ", ".join(layout.missing_from([]))}, ["header_row", "columns"]
    if missing:
        message = gettext("The header in row %(row)s lacks the columns: %(columns)s.")
        if not header.number:
            message = gettext("Say which columns hold: %(columns)s.")
        return message % {"row": header.number, "columns": ", ".join(missing)}, ["columns"]
    if layout.belongs_to_other_layout(header) and not options.columns:
        return gettext("These are the columns of another kind of list."), []
    if not parsed.rows:
        return gettext("The file has no rows below its header."), []
    return None


def _check_columns(parsed: ParsedFile) -> None:
    """Refuse a column that is absent or hidden, or that holds the same field as another."""
    present = {column.letter for column in parsed.reading.columns}
    first: dict[str, int] = {}
    for index, name in parsed.fields.items():
        if name == IGNORE:
            continue
        if get_column_letter(index + 1) not in present:
            parsed.add_column_error(index, gettext("The file has nothing in this column"))
        elif first.setdefault(name, index) != index:
            cause = gettext("Means the same as the column %(other)s. Keep one")
            parsed.add_column_error(index, cause % {"other": parsed.heading(first[name])})
        elif index in parsed.header.doubts:
            parsed.add_column_error(index, parsed.header.doubts[index])
    parsed.errors.raise_if_any()
