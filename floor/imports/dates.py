"""Parses dates in English or Spanish, and rejects any that could mean two different days."""

import re
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.imports.synonyms import synonym_table

_MONTHS = synonym_table(
    {
        1: "january, jan, enero, ene",
        2: "february, feb, febrero",
        3: "march, mar, marzo",
        4: "april, apr, abril, abr",
        5: "may, mayo",
        6: "june, jun, junio",
        7: "july, jul, julio",
        8: "august, aug, agosto, ago",
        9: "september, sep, sept, septiembre, setiembre",
        10: "october, oct, octubre",
        11: "november, nov, noviembre",
        12: "december, dec, diciembre, dic",
    }
)
_TIME = re.compile(r"[ t]\d\d?:\d\d[\d:.]* ?([ap]\.? ?m\.?)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\b(de|del|of)\b")
_FIRST_YEAR = 1900


def parse_date(text: str) -> date:
    """Parse a date with a four-digit year, in any order. Raises `Unreadable` if it is ambiguous."""
    cleaned = _FILLER.sub(" ", _TIME.sub("", text.lower()))
    if re.fullmatch("[0-9]{8}", cleaned):
        cleaned = f"{cleaned[:4]}-{cleaned[4:6]}-{cleaned[6:]}"
    candidates = set()
    for year, month, day in _interpretations(re.findall(r"[0-9]+|[^\W0-9]+", cleaned)):
        with suppress(ValueError, OverflowError):
            if int(year) >= _FIRST_YEAR:
                candidates.add(date(int(year), _MONTHS.get(month) or int(month), int(day)))
    if not candidates:
        raise Unreadable(gettext("Is not a date with its year in full. Write it like 2027-03-25"))
    if len(candidates) > 1:
        message = gettext("Is ambiguous: it could be %(one)s or %(other)s. Write the one you mean")
        raise Unreadable(message % {"one": min(candidates), "other": max(candidates)})
    return candidates.pop()


def _interpretations(parts: list[str]) -> list[tuple[str, str, str]]:
    """Return each (year, month, day) that these parts could mean."""
    match parts:
        case [year, month, day] if len(year) == 4:
            return [(year, month, day)]
        case [first, second, year]:
            return [(year, first, second), (year, second, first)]
    return []
