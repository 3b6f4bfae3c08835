"""The rows and sheets that both CSV and XLSX files are read into."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
TEXT_FORMULA = re.compile(r'="([^"]*)"')
"""Some exports write a number as ="007", so that a spreadsheet keeps it as text."""


class Line(NamedTuple):
    """A row that is not blank, with the row number that a spreadsheet shows for it."""

    number: int
    cells: dict[int, str]
    """These are the cells that are not blank, keyed by column index from 0."""
    width: int | None = None
    """In a text file, this is the number of cells, including blank ones."""
    doubts: Mapping[int, str] = {}
    """In a workbook, this says why a cell cannot be taken at its word, such as a hidden one."""


class Sheet(NamedTuple):
    name: str
    lines: Iterator[Line]


def clean_text(text: str) -> str:
    """Remove stray whitespace, invisible characters, and the marks that keep a number as text."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()
    if formula := TEXT_FORMULA.fullmatch(text):
        text = formula[1]
    elif text[:1] == "'" and not text[1:2].isalpha():
        text = text[1:]
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
