"""Text with separators, however it was saved."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext

from dealing.records.decoding import decode_bytes
from floor.imports.errors import BadFile
from floor.imports.limits import MAX_COLUMNS
from floor.imports.sheets import Line, Sheet, clean_text

# A file of one column fits them all. The comma is not first, lest it split "Ejemplo, Peña".
_SEPARATORS = ";,\t|"
_SEPARATOR_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[ ,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SENTINEL = "\0"


def candidate_sheets(data: bytes) -> list[Sheet]:
    """One for each separator that the file may have. Its header tells which is right."""
    try:
        text = decode_bytes(data)
    except UnicodeError:
        raise damaged_file_error() from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\xa0", " ")
    if _SENTINEL in text:
        raise damaged_file_error()
    if not text.strip():
        raise BadFile(gettext("The file is empty."))
    if declared := _SEPARATOR_DECLARATION.match(text):
        return [Sheet("", _lines(text[declared.end() :], declared[1]))]
    return [Sheet("", _lines(text, separator)) for separator in _SEPARATORS]


def damaged_file_error() -> BadFile:
    return BadFile(gettext("The file is damaged, or is not CSV or XLSX. Save it again as either."))


def _lines(text: str, separator: str) -> Iterator[Line]:
    # A quote that is never closed swallows the rows after it, and so the mark at the end.
    source = io.StringIO(f"{text}\n{_SENTINEL}", newline=None)
    number = 1
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
            if any(cells):
                if cells == [_SENTINEL]:
                    return
                if cells[-1].endswith(_SENTINEL):
                    break
                tidied = enumerate(map(clean_text, cells[:MAX_COLUMNS]))
                if found := {at: cell for at, cell in tidied if cell}:
                    yield Line(number, found, len(cells))
            number += 1
    except csv.Error:  # a cell beyond the reader's limit
        pass
    said = gettext("Row %(row)s has a quotation mark that is not closed, or a cell far too long.")
    raise BadFile(said % {"row": number})
