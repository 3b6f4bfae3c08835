"""Each table's collection: expected by its rules, recorded by its dealers, counted by the cage."""

from collections import defaultdict

from django.db.models import Sum
from msgspec import Struct

from floor.models import Drop
from floor.periods import Period
from tables.models import Table


class Takings(Struct):
    """`over` is the count less what was recorded in the spans that were counted."""

    name: str = ""
    expected: int = 0
    recorded: int = 0
    counted: int | None = None
    over: int | None = None
    not_counted: int = 0


def takings(period: Period) -> dict[int, Takings]:
    found = _as_recorded(period)
    inside = Drop.objects.filter(**period.of("since"), until__lte=period.until, correction=None)
    for since, until in inside.values_list("since", "until").distinct():
        then = _as_recorded(period._replace(since=since, until=until))
        for table, amount in inside.filter(since=since, until=until).values_list("table", "amount"):
            its, in_the_box = found[table], then[table].not_counted
            its.counted = (its.counted or 0) + amount
            its.over = (its.over or 0) + amount - in_the_box
            its.not_counted -= in_the_box
    for table, name in Table.objects.filter(pk__in=found).values_list("pk", "name"):
        found[table].name = name
    return dict(sorted(found.items()))


def _as_recorded(period: Period) -> defaultdict[int, Takings]:
    found = defaultdict[int, Takings](Takings)
    sums = period.hands().values_list("table").annotate(Sum("due"), Sum("house"))
    for table, due, house in sums:
        found[table] = Takings(expected=due, recorded=house, not_counted=house)
    return found
