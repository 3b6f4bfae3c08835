"""A date is taken only if it can be read one way."""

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
    typed = _FILLER.sub(" ", _TIME.sub("", text.lower()))
    if re.fullmatch("[0-9]{8}", typed):
        typed = f"{typed[:4]}-{typed[4:6]}-{typed[6:]}"
    found = set()
    for year, month, of_month in _interpretations(re.findall(r"[0-9]+|[^\W0-9]+", typed)):
        with suppress(ValueError, OverflowError):
            if int(year) >= _FIRST_YEAR:
                found.add(date(int(year), _MONTHS.get(month) or int(month), int(of_month)))
    if not found:
        raise Unreadable(gettext("Is not a date with its year in full. Write it like 2027-03-25"))
    if len(found) > 1:
        said = gettext("Is ambiguous: it could be %(one)s or %(other)s. Write the one you mean")
        raise Unreadable(said % {"one": min(found), "other": max(found)})
    return found.pop()


def _interpretations(parts: list[str]) -> list[tuple[str, str, str]]:
    """As year, month and day."""
    match parts:
        case [year, month, of_month] if len(year) == 4:
            return [(year, month, of_month)]
        case [first, second, year]:
            return [(year, first, second), (year, second, first)]
    return []
