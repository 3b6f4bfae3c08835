"""Parses dates in English or Spanish, and settles whether the day or the month comes first."""

import re
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.imports.options import DATE_ORDERS
from floor.imports.parsed_file import ParsedFile
from floor.imports.synonyms import normalize, synonym_table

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
_FOR_GOOD = synonym_table(
    {
        True: "permanent, permanently, life, lifetime, for life, for good, forever, indefinite, "
        "permanente, indefinido, indefinida, de por vida, vitalicio, vitalicia"
    }
)
_TIME = re.compile(r"[ t]\d\d?:\d\d[\d:.]* ?([ap]\.? ?m\.?)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\b(de|del|of)\b")
_FIRST_YEAR = 1900


def possible_dates(text: str) -> dict[str, date]:
    """Return the date that the text means in each of the `DATE_ORDERS` in which it means one."""
    cleaned = _FILLER.sub(" ", _TIME.sub("", text.lower()))
    if re.fullmatch("[0-9]{8}", cleaned):
        cleaned = f"{cleaned[:4]}-{cleaned[4:6]}-{cleaned[6:]}"
    parts = re.findall(r"[0-9]+|[^\W0-9]+", cleaned)
    dates = {}
    for order in DATE_ORDERS:
        with suppress(ValueError, OverflowError):
            year, month, day = _year_month_day(parts, order)
            if int(year) >= _FIRST_YEAR:
                dates[order] = date(int(year), _MONTHS.get(month) or int(month), int(day))
    if not dates:
        raise Unreadable(gettext("Is not a date with its year in full. Write it like 2027-03-25"))
    return dates


def possible_last_days(text: str) -> dict[str, date]:
    """Read a cell as `possible_dates` does, and a word such as "permanent" as `date.max`."""
    is_for_good = normalize(text) in _FOR_GOOD
    return dict.fromkeys(DATE_ORDERS, date.max) if is_for_good else possible_dates(text)


def _year_month_day(parts: list[str], order: str) -> tuple[str, str, str]:
    first, second, third = parts
    if len(first) == 4:
        return first, second, third
    is_month_first = first in _MONTHS or (order == "mdy" and second not in _MONTHS)
    return (third, first, second) if is_month_first else (third, second, first)


def settle_dates(parsed: ParsedFile, chosen_order: str | None) -> None:
    """Replace each cell's possible dates with the one that fits the rest of its column."""
    unsettled = []
    for name in parsed.indexes:
        if parsed.columns[name].parse not in (possible_dates, possible_last_days):
            continue
        column = [(row, row.values.pop(name)) for row in parsed.rows if name in row.values]
        shown = {order for _, dates in column if len(dates) == 1 for order in dates}
        order = shown.pop() if len(shown) == 1 else chosen_order
        for row, dates in column:
            if len(days := {dates[order]} if order in dates else {*dates.values()}) == 1:
                row.values[name] = days.pop()
            else:
                row.bad_fields.add(name)
                unsettled.append((row, name, min(days), max(days)))
    # One answer settles them all, so only the first is reported.
    for row, name, one, other in unsettled[:1]:
        message = gettext(
            "Is ambiguous: it could be %(one)s or %(other)s. "
            "Say whether this file's dates have the month or the day first"
        )
        parsed.add_error(row, name, message % {"one": one, "other": other}, "date_order")
