"""Matches words regardless of case, accents, punctuation and small words such as "of"."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

_STOP_WORDS = {"de", "del", "la", "el", "of", "the"}


def plain_words(text: str) -> str:
    """Return the text's words in lowercase, without accents, punctuation or small words."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return " ".join(word for word in re.findall("[a-z0-9]+", letters) if word not in _STOP_WORDS)


def normalize(text: str) -> str:
    """Reduce text to a lookup key, so that "Número de Gafete:" equals "numero_gafete"."""
    return plain_words(text).replace(" ", "")


def synonym_table(synonyms: Mapping[T, str]) -> dict[str, T]:
    """Turn `{value: "word, other word"}` into a map from each normalized word to its value."""
    return {
        normalize(word): value for value, words in synonyms.items() for word in words.split(",")
    }
