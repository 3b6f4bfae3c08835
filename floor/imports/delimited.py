"""Reads CSV and similar text files, whatever their encoding and separator."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext

from dealing.records.decoding import UNICODE, decode_bytes, detect_encoding
from floor.imports.errors import BadFile, damaged_file_error
from floor.imports.garbling import count_damaged_words
from floor.imports.limits import MAX_COLUMNS
from floor.imports.sheets import Line, Sheet, clean_text

# A one-column file fits every separator, and the first wins. The comma is not first, so that a name
# such as "Ejemplo, Peña" stays whole.
_SEPARATORS = ";,\t|"
_SEPARATOR_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[ ,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_CODE_PAGES = ("cp1252", "mac-roman", "cp850")
_SENTINEL = "\0"
_END_OF_FILE = "\x1a"  # MS-DOS programs end a file with this.


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return a file's text and its encoding, which is detected unless the manager chose it.

    Nearly any bytes are valid in each of Excel's code pages, so the one that damages the fewest
    names is taken. In a tie Windows-1252 comes first, as release 0.1 knew no other.
    """

    def text_in(encoding: str) -> str:
        return decode_bytes(data, "utf-8" if encoding == "cp1252" else encoding)

    if encoding is None:
        encoding = detect_encoding(data.removesuffix(_END_OF_FILE.encode()), UNICODE + _CODE_PAGES)
        if encoding in _CODE_PAGES:
            pages = dict.fromkeys(("cp1252", encoding, *_CODE_PAGES))
            encoding = min(pages, key=lambda page: count_damaged_words(text_in(page)))
    return text_in(encoding), encoding


def candidate_sheets(text: str) -> list[Sheet]:
    """Return the text as read with each possible separator. The header decides which is right."""
    text = text.lstrip("\ufeff").rstrip(f"\0{_END_OF_FILE}").replace("\xa0", " ")
    if _SENTINEL in text:
        raise damaged_file_error()
    if not text.strip():
        raise BadFile(gettext("The file is empty."))
    if declared := _SEPARATOR_DECLARATION.match(text):
        return [Sheet("", _lines(text[declared.end() :], declared[1]))]
    return [Sheet("", _lines(text, separator)) for separator in _SEPARATORS]


def _lines(text: str, separator: str) -> Iterator[Line]:
    # An unclosed quote swallows all later rows. It is detected when it swallows the sentinel too.
    source = io.StringIO(f"{text}\n{_SENTINEL}", newline=None)
    number = 1
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
            if any(cells):
                if cells == [_SENTINEL]:
                    return
                if cells[-1].endswith(_SENTINEL):
                    break
                cleaned = enumerate(map(clean_text, cells[:MAX_COLUMNS]))
                if filled := {index: cell for index, cell in cleaned if cell}:
                    yield Line(number, filled, len(cells))
            number += 1
    except csv.Error:  # A cell is longer than the csv module allows.
        pass
    message = gettext(
        "Row %(row)s has a quotation mark that is not closed, or a cell far too long."
    )
    raise BadFile(message % {"row": number})
