"""Searches the rulings and the calls for typed words, in English or Spanish and accents aside."""

import json
import re
from collections.abc import Callable
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat, Left, StrIndex
from django.db.models.lookups import In
from django.utils import translation

from floor import rule_book, translating
from floor.models import Call, Ruling
from floor.models.calls import REASONS

MOST_WORDS = 10
_ACCENTED = {"a": "áàâäã", "c": "ç", "e": "éèêë", "i": "íìîï", "n": "ñ", "o": "óòôöõ", "u": "úùûü"}
_ANY_ACCENT = "[\N{COMBINING GRAVE ACCENT}-\N{COMBINING CEDILLA}]*"
_FACTS = Cast("facts", TextField())


def rulings(found: QuerySet[Ruling], words: str) -> QuerySet[Ruling]:
    """Keep the rulings that have each of the words."""
    with translation.override("es"):
        cited = found.values_list("rule", "rule_version", "rule_text").order_by().distinct()
        rules = {text: rule_book.cited_text(rule, version, text) for rule, version, text in cited}
        facts = {
            text: " ".join(map(translating.recorded, json.loads(text)))
            for text in found.values_list(_FACTS, flat=True).order_by().distinct()
        }
    typed = ("action", "rule_text", "topic", "facts", "table__name", "by__name", "visit__name")
    for word in words.split()[:MOST_WORDS]:
        found = found.filter(
            _decided(word)
            | _typed(word, *typed)
            | Q(topic__in=_reasons_for_calling(word), overturns=None)
            | Q(rule_text__in=_keys_with(word, rules))
            | Q(In(_FACTS, _keys_with(word, facts)))
        )
    return found


def calls(found: QuerySet[Call], words: str) -> QuerySet[Call]:
    """Keep the calls that have each of the words, themselves or in what was ruled on them."""
    names = ("table__name", "opened_by__name", "claimed_by__name", "closed_by__name")
    for word in words.split()[:MOST_WORDS]:
        has_it = _has(word)
        found = found.filter(
            _typed(word, "reason", *names)
            | _reason(word, "plea")
            | _reason(word, "why_cancelled")
            | Q(reason__in=_reasons_for_calling(word))
            | Q(status__in=[key for key, label in _statuses() if has_it(label)])
            | Q(ruling__in=Ruling.objects.filter(_decided(word)))
        )
    return found


def _decided(word: str) -> Q:
    """Match a ruling's title or its reason. The decision of an appeal goes by its outcome."""
    has_it = _has(word)
    outcomes = [kind for kind in (True, False) if has_it(str(Ruling(overturns=kind).heading))]
    titled = _typed(word, "title") | Q(title__in=translating.english_for(word))
    return (titled & Q(overturns=None)) | Q(overturns__in=outcomes) | _reason(word, "reason")


def _reason(word: str, field: str) -> Q:
    """Match what was typed, or the Spanish of the usual reason with which the field may begin."""
    ended = Concat(field, Value(". "), output_field=TextField())
    usual = Left(ended, StrIndex(ended, Value(". ")) - 1)
    return _typed(word, field) | Q(In(usual, translating.english_for(word)))


def _typed(word: str, *fields: str) -> Q:
    pattern = "".join(map(_with_any_accent, translating.fold(word)))
    return reduce(or_, (Q(**{f"{field}__iregex": pattern}) for field in fields))


def _with_any_accent(letter: str) -> str:
    if accented := _ACCENTED.get(letter):
        return f"[{letter}{accented}{accented.upper()}]{_ANY_ACCENT}"
    return re.escape(letter)


def _has(word: str) -> Callable[[str], bool]:
    """Return a test of whether an English message, or its Spanish, has the word."""
    folded, in_spanish = translating.fold(word), translating.english_for(word)
    return lambda english: folded in english.casefold() or english in in_spanish


def _reasons_for_calling(word: str) -> list[str]:
    has_it = _has(word)
    return [code for code, label in REASONS.items() if has_it(str(label))]


def _statuses() -> list[tuple[str, str]]:
    with translation.override("en"):
        return [(key, str(label)) for key, label in Call.Status.choices]


def _keys_with(word: str, spanish: dict[str, str]) -> list[str]:
    folded = translating.fold(word)
    return [key for key, text in spanish.items() if folded in translating.fold(text)]
