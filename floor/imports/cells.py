"""The kinds of value that a cell holds. Each reader raises `Unreadable` with the cause."""

import re
from collections.abc import Mapping
from typing import TypeVar

from django.utils.translation import gettext

from dealing.fields import Name, Text, Unreadable
from floor.imports.synonyms import normalize, synonym_table

T = TypeVar("T")

_YES_OR_NO = synonym_table(
    {True: "yes, y, true, t, 1, x, sí, s, verdadero, v", False: "no, n, false, f, 0, falso"}
)
_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|[¡¿]?[\w/]+[!?]|#+)")
_GARBLED = re.compile("[\ufffd\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]|Ã[¡-¿]")
_ROUNDED = re.compile(r"\d([.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"[,;/|+&\n]| (?:and|y) ", re.IGNORECASE)


def validate(cell: str) -> str:
    """Every cell passes here first."""
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Unreadable(gettext("Holds a spreadsheet's error, or a formula with no result"))
    if _GARBLED.search(cell):
        raise Unreadable(gettext("Holds a character that was damaged or cannot be printed"))
    return text(cell)


def text(cell: str, longest: int = Text.longest) -> str:
    if len(cell) > longest:
        raise Unreadable(gettext("Is longer than %(most)s characters") % {"most": longest})
    return cell


def single_line(cell: str, longest: int = Name.longest) -> str:
    if "\n" in cell:  # as when stray quotes join two rows
        raise Unreadable(gettext("Must be on one line"))
    return text(cell, longest)


def identifier(cell: str, longest: int) -> str:
    """A number that is text, and so keeps its zeros."""
    if _ROUNDED.fullmatch(cell):
        raise Unreadable(gettext("Was rounded by a spreadsheet. Type it again in a text cell"))
    return single_line(re.sub(r"^(\d+)\.0$", r"\1", cell), longest)


def yes_or_no(cell: str, more: Mapping[str, bool]) -> bool:
    answer = _YES_OR_NO.get(normalize(cell), more.get(normalize(cell)))
    if answer is None:
        raise Unreadable(gettext("Must be yes or no"))
    return answer


def one_of(cell: str, known: Mapping[str, T]) -> T:
    if normalize(cell) not in known:
        meanings = ", ".join(map(str, dict.fromkeys(known.values())))
        raise Unreadable(gettext("Must be among: %(all)s") % {"all": meanings})
    return known[normalize(cell)]


def some_of(cell: str, known: Mapping[str, T]) -> list[T]:
    """In the order of `known`."""
    if normalize(cell) in known:  # such as "Supervisor/a"
        return [known[normalize(cell)]]
    found = set()
    for part in [part for part in _LIST_SEPARATOR.split(cell) if part.strip()] or [cell]:
        words = [part] if normalize(part) in known else part.split()
        found |= {one_of(word, known) for word in words}
    return [meaning for meaning in dict.fromkeys(known.values()) if meaning in found]
