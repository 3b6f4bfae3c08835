"""Checks that text looks undamaged, since a garbled name would never match its owner."""

import re

from django.utils.translation import gettext

from floor.imports.errors import BadFile, GarbledCell, excerpt
from floor.imports.options import ENCODINGS

CODE_PAGES = ("cp1252", "mac-roman", "cp850")
"""Excel saves CSV in these. Almost any bytes are valid in all three, so a guess can be wrong."""

_GARBLED = re.compile(
    "[\ufffd\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
    # These are the traces of UTF-8 that was read in a code page.
    "|Ã[¡-¿\u2018“‰šœ]|[√├][^\x00-\x7f]"
    # These are the traces of one code page that was read in another.
    "|[A-Za-z][‡†±¾¢£¤¥§\u201a„\u00b8˙][A-Za-z]|[a-z]Ž"
    # In code page 850, the ÍÑ of ÍÑIGO is also valid UTF-8.
    "|\u05a5[A-Z]"
)
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SPANISH = re.compile("[a-záéíóúüñ]+", re.IGNORECASE)
# Quotes, the ends of abbreviations and English apostrophes are no sign of damage.
_PUNCTUATION = re.compile("^[¡¿«“\u2018]|[»”\u2019…ªº]$|[\u2019\xa0](?=[A-Z]|[st]$)")


def check_cell(cell: str) -> None:
    """Refuse a cell with control characters, or with the traces of a wrong encoding."""
    if _GARBLED.search(cell):
        raise GarbledCell(gettext("Holds a character that was damaged or cannot be printed"))


def check_guess(data: bytes, guess: str) -> None:
    """Refuse a file whose accented words look more like names in another code page."""
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    spelled = {page: [word.decode(page, "replace") for word in words] for page in CODE_PAGES}
    better = max(CODE_PAGES, key=lambda page: sum(map(_likeness_to_a_name, spelled[page])))
    for guessed, other in zip(spelled[guess], spelled[better], strict=True):
        if guessed != other:
            message = gettext(
                'The file reads "%(guessed)s" as %(guess)s, but "%(other)s" as %(better)s. '
                "Choose its encoding."
            )
            examples = {"guessed": excerpt(guessed), "other": excerpt(other)}
            names = {"guess": ENCODINGS[guess], "better": ENCODINGS[better]}
            raise BadFile(message % (examples | names), needs=["encoding"])


def _likeness_to_a_name(word: str) -> int:
    """Count the marks of a name that a word has: only letters, Spanish ones, and a capital."""
    word = _PUNCTUATION.sub("-", word)
    is_capitalized = word.istitle() or word.isupper()
    letters = word.replace("-", "")
    if not (len(word) > 1 and letters.isalpha() and (is_capitalized or word.islower())):
        return 0
    return 1 + is_capitalized + bool(_SPANISH.fullmatch(letters))
