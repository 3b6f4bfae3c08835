"""What both kinds of file are read into."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
TEXT_FORMULA = re.compile(r'="([^"]*)"')


class Line(NamedTuple):
    """A row that is not blank, with the number that a spreadsheet shows beside it."""

    number: int
    cells: dict[int, str]
    """Those that are not blank, by their place from 0."""
    width: int | None = None
    """In a text file, how many cells the separators make."""


class Sheet(NamedTuple):
    name: str
    lines: Iterator[Line]


def clean_text(text: str) -> str:
    """Without stray spaces, or the marks that make a spreadsheet keep a number as text."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()
    if kept := TEXT_FORMULA.fullmatch(text):
        text = kept[1]
    elif text[:1] == "'" and not text[1:2].isalpha():
        text = text[1:]
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
