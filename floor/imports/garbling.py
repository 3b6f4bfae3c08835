"""Checks that text looks undamaged, since a garbled name would never match its owner."""

import re

from django.utils.translation import gettext

from floor.imports.errors import GarbledCell

_GARBLED = re.compile(
    "[\ufffd\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
    # These are the traces of UTF-8 that was read in a code page.
    "|Ã[¡-¿\u2018“‰šœ]|[√├][^\x00-\x7f]"
    # These are the traces of one code page that was read in another.
    "|[A-Za-z][‡†±¾¢£¤¥§\u201a„\u00b8˙][A-Za-z]|[a-z]Ž"
    # In code page 850, the ÍÑ of ÍÑIGO is also valid UTF-8.
    "|\u05a5[A-Z]"
)
_ACCENTED_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f][A-Za-z\x80-\U0010ffff]*")
# Ángel, Óscar, Raúl, MARÍA and MARTÍN come out so, as well-formed words, in a wrong code page.
_MISREAD = re.compile("^[µçîàêƒò]|Ö[AEO]|ÖN$|œ[a-t]")
# Quotes, the ends of abbreviations and English apostrophes are no sign of damage.
_PUNCTUATION = re.compile("^[¡¿«“\u2018]|[»”\u2019…ªº]$|[\u2019\xa0](?=[A-Z]|[st]$)")


def check_cell(cell: str) -> None:
    """Refuse a cell with control characters, or with the traces of a wrong encoding."""
    if _GARBLED.search(cell):
        raise GarbledCell(gettext("Holds a character that was damaged or cannot be printed"))


def count_damaged_words(text: str) -> int:
    """Count the different words with an accent that could not be part of a name."""
    words = {_PUNCTUATION.sub("-", word) for word in _ACCENTED_WORD.findall(text)}
    return sum(not _is_well_formed(word) for word in words)


def _is_well_formed(word: str) -> bool:
    has_usual_capitals = word.istitle() or word.isupper() or word.islower()
    is_letters = len(word) > 1 and word.replace("-", "").isalpha()
    return is_letters and has_usual_capitals and not _MISREAD.search(word)
