"""Parsers for the kinds of value that a cell can hold. Each raises `Unreadable` for a bad value."""

import re
from collections.abc import Mapping
from typing import TypeVar

from django.utils.translation import gettext

from dealing.fields import Name, Text, Unreadable
from floor.imports import garbling
from floor.imports.synonyms import normalize, synonym_table

T = TypeVar("T")

_YES_OR_NO = synonym_table(
    {True: "yes, y, true, t, 1, x, sí, s, verdadero, v", False: "no, n, false, f, 0, falso"}
)
_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|[¡¿]?[\w/]+[!?]|#+)")
_ROUNDED = re.compile(r"\d([.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
"""This matches scientific notation, in which a spreadsheet has dropped a long number's digits."""
_LIST_SEPARATOR = re.compile(r"[,;/|+&\n]| (?:and|y) ", re.IGNORECASE)


def validate(cell: str) -> str:
    """Reject a cell that holds a spreadsheet error, is garbled or is too long.

    Every cell passes here first.
    """
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Unreadable(gettext("Holds a spreadsheet's error, or a formula with no result"))
    garbling.check_cell(cell)
    return text(cell)


def text(cell: str, max_length: int = Text.longest) -> str:
    if len(cell) > max_length:
        raise Unreadable(gettext("Is longer than %(most)s characters") % {"most": max_length})
    return cell


def single_line(cell: str, max_length: int = Name.longest) -> str:
    # A line break usually means that stray quotes have joined two rows.
    if "\n" in cell:
        raise Unreadable(gettext("Must be on one line"))
    return text(cell, max_length)


def name(cell: str) -> str:
    if not any(letter.isalpha() for letter in cell):
        raise Unreadable(gettext("Must have a letter"))
    return single_line(cell)


def identifier(cell: str, max_length: int) -> str:
    """Parse a badge or card number as text, so that it keeps its leading zeros."""
    if _ROUNDED.fullmatch(cell):
        raise Unreadable(gettext("Was rounded by a spreadsheet. Type it again in a text cell"))
    return single_line(re.sub(r"^(\d+)\.0$", r"\1", cell), max_length)


def yes_or_no(cell: str, more: Mapping[str, bool]) -> bool:
    """Parse yes or no in English or Spanish, also accepting the column's own words in `more`."""
    answer = _YES_OR_NO.get(normalize(cell), more.get(normalize(cell)))
    if answer is None:
        raise Unreadable(gettext("Must be yes or no"))
    return answer


def one_of(cell: str, choices: Mapping[str, T]) -> T:
    """Return the value that the cell names, from a `synonym_table`."""
    if normalize(cell) not in choices:
        meanings = ", ".join(map(str, dict.fromkeys(choices.values())))
        raise Unreadable(gettext("Must be among: %(all)s") % {"all": meanings})
    return choices[normalize(cell)]


def some_of(cell: str, choices: Mapping[str, T]) -> list[T]:
    """Return the values that the cell lists, in the order of `choices`."""
    # Try the whole cell first, so that "Supervisor/a" is not split.
    if normalize(cell) in choices:
        return [choices[normalize(cell)]]
    found = set()
    for part in [part for part in _LIST_SEPARATOR.split(cell) if part.strip()] or [cell]:
        words = [part] if normalize(part) in choices else part.split()
        found |= {one_of(word, choices) for word in words}
    return [meaning for meaning in dict.fromkeys(choices.values()) if meaning in found]
