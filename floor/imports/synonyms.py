"""Words, however they were typed."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

_STOP_WORDS = {"de", "del", "la", "el", "of", "the"}


def normalize(text: str) -> str:
    """The same for "Número de Gafete:" and "numero_gafete"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "".join(word for word in re.findall("[a-z0-9]+", letters) if word not in _STOP_WORDS)


def synonym_table(known: Mapping[T, str]) -> dict[str, T]:
    """From each meaning's spellings, with commas between them, to the meaning of a `bare` word."""
    return {
        normalize(word): meaning for meaning, words in known.items() for word in words.split(",")
    }
