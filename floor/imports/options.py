"""What the manager can say about how to read a file, and the report of how it was read."""

import codecs
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext
from openpyxl.utils import column_index_from_string

from dealing.fields import Unreadable

IGNORE = "ignore"
DATE_ORDERS = ("mdy", "dmy")
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Macintosh",
    "cp850": "MS-DOS 850",
}


class Options(NamedTuple):
    """The manager's corrections. Whatever is left out is found from the file."""

    columns: Mapping[int, str] = {}
    """This gives a field, or `IGNORE`, for the index of each column that was corrected."""
    header_row: int | None = None
    """Zero means that the file has no header."""
    encoding: str | None = None
    date_order: str | None = None
    """This applies to the columns whose own dates do not show their order."""
    lifts: str | None = None
    """This is a preview's digest of the exclusions that it would lift or shorten."""


NO_OPTIONS = Options()


class ImportedColumn(msgspec.Struct):
    """One column of the file. `field` is null if its heading was not recognized."""

    letter: str
    heading: str
    example: str
    field: str | None


class Reading(msgspec.Struct):
    """How a file was read. A workbook has no `encoding`."""

    encoding: str | None
    header_row: int
    columns: list[ImportedColumn]


def parse_options(typed: Mapping[str, str], fields: Collection[str]) -> Options:
    """Parse the API's parameters or the command's flags. `fields` are what a column can hold."""
    for name in typed.keys() - Options._fields:
        raise Unreadable(gettext("Is not a known parameter"), name)
    row, encoding, order = (typed.get(name) for name in ("header_row", "encoding", "date_order"))
    if row is not None and not re.fullmatch("[0-9]{1,7}", row):
        raise Unreadable(
            gettext("Must be a row's number, or 0 if there is no header"), "header_row"
        )
    return Options(
        columns=_parse_columns(typed["columns"], fields) if "columns" in typed else {},
        header_row=None if row is None else int(row),
        encoding=None if encoding is None else _parse_encoding(encoding),
        date_order=None if order is None else _one_of(order, DATE_ORDERS, "date_order"),
        lifts=typed.get("lifts"),
    )


def _parse_columns(typed: str, fields: Collection[str]) -> dict[int, str]:
    columns = {}
    for pair in typed.split(","):
        if not (match := re.fullmatch(r" *([A-Za-z]{1,2}):(\w+) *", pair)):
            raise Unreadable(gettext("Write it like A:first_name,B:last_name,E:ignore"), "columns")
        index = column_index_from_string(match[1]) - 1
        columns[index] = _one_of(match[2], [*fields, IGNORE], "columns")
    return columns


def _parse_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(name).name
    return _one_of(name, ENCODINGS, "encoding")


def _one_of(value: str, choices: Collection[str], option: str) -> str:
    if value not in choices:
        raise Unreadable(gettext("Must be among: %(all)s") % {"all": ", ".join(choices)}, option)
    return value
