"""Compares names and card numbers, however they were typed."""

import re
from difflib import SequenceMatcher

from floor.translating import fold

_APOSTROPHES = re.compile("['`\u2019]")
_NUMBER_AMONG_WORDS = re.compile(r"(?<=#)\w+|\b\d{4,}\b")
_TITLES = {"mr", "mrs", "ms", "dr", "sr", "sra", "srta", "jr", "ii", "iii"}
_LEAST_SIMILARITY = 0.8
"""At this ratio Jon is like John, but Ana is not like Ada."""


def normalize_name(name: str) -> str:
    """Return a form of the name that is the same for "García, Ana" and "ana garcia"."""
    return " ".join(sorted(words_of(name)))[:400]


def normalize_number(number: str | None) -> str:
    """Return a form of a card number that is the same for "42", "#00042" and ";0000-42?"."""
    return re.sub(r"^0+(?=.)", "", re.sub(r"[\W_]", "", fold(number or "")))[:200]


def words_of(name: str) -> list[str]:
    return re.findall(r"\w+", _APOSTROPHES.sub("", fold(name)))


def numbers_in(typed: str) -> set[str]:
    """Return the normalized card numbers that a text may give, alone or beside a name."""
    return {*map(normalize_number, (typed, *_NUMBER_AMONG_WORDS.findall(typed)))} - {""}


def resembles(name: str, other: str) -> bool:
    """Return whether two names could be one person's.

    They could if they differ only in spaces or word order, or if one has the other's first and last
    name. A word may be misspelled, and the first name may be an initial.
    """
    ours, theirs = words_of(name), words_of(other)
    if sorted(ours) == sorted(theirs) or "".join(ours) == "".join(theirs):
        return bool(ours)
    ours, theirs = ([word for word in words if word not in _TITLES] for words in (ours, theirs))
    return _is_part_of(ours, theirs) or _is_part_of(theirs, ours)


def shares_a_word(name: str, other: str) -> bool:
    return any(_is_like(one, two) for one in _full_words(name) for two in _full_words(other))


def stems(name: str) -> set[str]:
    """Return the first letters of each word. Names that resemble each other share some of them."""
    return {word[:3] for word in _full_words(name) or words_of(name)}


def _full_words(name: str) -> list[str]:
    return [word for word in words_of(name) if not _is_initial(word)]


def _is_part_of(part: list[str], whole: list[str]) -> bool:
    words, left = [word for word in part if not _is_initial(word)], list(whole)
    if len(words) > 2 and words[-1].isalpha():
        words = [words[0], words[-1]]
    for word in words:
        if (found := next((other for other in left if _is_like(word, other)), None)) is None:
            return False
        left.remove(found)
    if len(words) != 1:
        return bool(words)
    # One word needs the initial of a first name beside it, as in "R. Ejemplo" or "Ejemplo, R.".
    first_names = left if _is_initial(part[0]) else [word for word in left if word == whole[0]]
    return any(word[0] in part for word in first_names)


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _is_like(word: str, other: str) -> bool:
    if not (word.isalpha() and other.isalpha()):
        return word == other
    is_one_letter_off = len(word) == len(other) > 3 and sum(map(str.__ne__, word, other)) == 1
    return is_one_letter_off or SequenceMatcher(None, word, other).ratio() >= _LEAST_SIMILARITY
