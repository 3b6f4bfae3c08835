"""Shows text that was recorded in English in the reader's language.

The record keeps only English, and is never rewritten. So its sentences are looked up in the Spanish
catalog when they are read, and any that the catalog lacks stay as they are.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from babel.messages.mofile import read_mo
from django.utils.translation import get_language

_CATALOG = Path(__file__).parent / "locale/es/LC_MESSAGES/django.mo"
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?:]) ")
_MOST_SENTENCES = 12
"""No message of the catalog is longer."""
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENGLISH_WORD = re.compile(r"\b[a-z]{2}")
_PERIOD_AT_A_TABLE = re.compile(r"(.+? \d{4}-\d\d-\d\d[^,]*)(, (?!version \d+$).+)")
"""This splits a title such as "Gaming day 2026-06-09, Table 7" before the comma."""
_NAMES = frozenset(("name", "table", "fund", "title", "badge"))
"""What fills these placeholders was typed by somebody, and is never translated."""


def recorded(text: str) -> str:
    """Translate sentences that floorcall wrote, such as a ruling's facts or an audit's finding."""
    return _in_spanish(text) if get_language() == "es" else text


def reason(text: str) -> str:
    """Translate the usual reason with which a reason may begin. What was typed stays as it is."""
    usual, dot, typed = text.partition(". ")
    return _catalog().get(usual, usual) + dot + typed if get_language() == "es" else text


def title(text: str) -> str:
    """Translate a report's title. The name of a table after its period stays as it was typed."""
    parts = _PERIOD_AT_A_TABLE.fullmatch(text)
    return recorded(parts[1]) + parts[2] if parts else recorded(text)


def fold(text: str) -> str:
    """Return text without its accents and capitals, for comparing it with what somebody typed."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def english_for(word: str) -> list[str]:
    """Return the catalog's fixed messages whose Spanish has a word that begins with this one."""
    begins = re.compile(rf"(?<!\w){re.escape(fold(word))}")
    return [english for english, spanish in _folded_messages() if begins.search(spanish)]


@lru_cache(maxsize=4096)
def _in_spanish(text: str) -> str:
    sentences, translated = _BETWEEN_SENTENCES.split(text), []
    while sentences:
        counts = range(min(len(sentences), _MOST_SENTENCES), 0, -1)
        runs = ((count, _message(" ".join(sentences[:count]))) for count in counts)
        count, spanish = next((run for run in runs if run[1]), (1, None))
        translated.append(spanish or sentences[0])
        del sentences[:count]
    return " ".join(translated)


@lru_cache(maxsize=4096)
def _message(english: str) -> str | None:
    """Translate one message of the catalog, or return None if this is none."""
    return _catalog().get(english) or next(_filled_templates(english), None)


def _filled_templates(english: str) -> Iterator[str]:
    """Yield the Spanish of each template that gives this text, with its facts translated too."""
    for pattern, spanish in _templates():
        if match := pattern.fullmatch(english):
            facts = {name: _fact(name, fact) for name, fact in match.groupdict().items()}
            if all(facts.values()):
                yield spanish.format_map(facts)


def _fact(placeholder: str, english: str) -> str | None:
    if placeholder in _NAMES:
        return english
    if spanish := _message(english):
        return spanish
    if english[0].isupper() and (spanish := _catalog().get(english[0].lower() + english[1:])):
        return spanish[0].upper() + spanish[1:]  # the fact began its sentence
    return None if _ENGLISH_WORD.search(english) else english


@cache
def _catalog() -> dict[str, str]:
    with _CATALOG.open("rb") as file:
        return {str(one.id): str(one.string) for one in read_mo(file) if one.id}


@cache
def _folded_messages() -> list[tuple[str, str]]:
    return [
        (english, fold(spanish)) for english, spanish in _catalog().items() if "{" not in english
    ]


@cache
def _templates() -> list[tuple[re.Pattern[str], str]]:
    """Return a pattern for each message with placeholders, those with the most words first."""
    templates = [english for english in _catalog() if "{" in english]
    templates.sort(key=lambda english: -len(_PLACEHOLDER.sub("", english)))
    return [(_pattern(one), _catalog()[one]) for one in templates if _PLACEHOLDER.sub("", one)]


def _pattern(template: str) -> re.Pattern[str]:
    parts, seen = _PLACEHOLDER.split(template), set()
    pattern = re.escape(parts[0])
    for name, literal in zip(parts[1::2], parts[2::2], strict=True):
        fact = ".+?" if name in _NAMES else r"(?:(?!\. ).)+?"  # only a name may hold a period
        pattern += f"(?P={name})" if name in seen else f"(?P<{name}>{fact})"
        pattern += re.escape(literal)
        seen.add(name)
    return re.compile(pattern)
