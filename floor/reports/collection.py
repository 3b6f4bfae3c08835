"""Each table's collection: expected by its rules, recorded by its dealers, counted by the cage."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Count, Sum
from msgspec import Struct

from floor.models import Drop, Slip
from floor.periods import Period
from floor.records import slips
from tables.db.batches import in_batches
from tables.models import Table
from tables.policy.charges import half_hour_of


class Takings(Struct):
    """`over` is the count less what was recorded in the spans that were counted.

    `expected` leaves out what was `waived`, and has the time charges that nobody took.
    """

    name: str = ""
    expected: int = 0
    recorded: int = 0
    counted: int | None = None
    over: int | None = None
    not_counted: int = 0
    waived: int = 0
    promo: int = 0
    paid_out: int = 0
    fills: int = 0
    credits: int = 0
    deck_changes: int = 0


class Promotion(Struct):
    """The whole room's promotional drop, as the period began and ended."""

    before: int = 0
    after: int = 0


def collection_by_table(period: Period) -> dict[int, Takings]:
    found = _as_recorded(period)
    for table, amount in _missed_time_charges(period):
        found[table].expected += amount
    inside = Drop.objects.filter(
        **period.lookups("since"), until__lte=period.until, correction=None
    )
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


def promotional_balance(period: Period) -> Promotion:
    return Promotion(slips.promo_balance(period.since), slips.promo_balance(period.until))


def _as_recorded(period: Period) -> defaultdict[int, Takings]:
    found = defaultdict[int, Takings](Takings)
    sums = map(Sum, ("due", "house", "waived", "promo"))
    for table, due, house, waived, promo in period.hands().values_list("table").annotate(*sums):
        found[table] = Takings(expected=due, recorded=house, waived=waived, promo=promo)
    standing = Slip.objects.filter(**period.lookups("at"), cancelled_by=None)
    by_kind = standing.values_list("table", "kind").annotate(
        Sum("amount"), Sum("waived"), Count("pk")
    )
    for table, kind, amount, waived, count in by_kind:
        its = found[table]
        match kind:
            case "time_charge":
                its.expected, its.recorded = its.expected + amount, its.recorded + amount
                its.waived += waived
            case "promo_payout":
                its.paid_out = amount
            case "fill":
                its.fills = amount
            case "credit":
                its.credits = amount
            case "change_deck":
                its.deck_changes = count
    for its in found.values():
        its.not_counted = its.recorded
    return found


def _missed_time_charges(period: Period) -> Iterator[tuple[int, int]]:
    """For each half hour that had a hand and no charge, what was due at its first hand."""
    charges = Slip.objects.filter(kind="time_charge", cancelled_by=None)
    latest: dict[int, datetime] = {}
    timed = period.hands().filter(time_due__gt=0)
    for table, at, due in in_batches(timed.values_list("table", "started_at", "time_due")):
        if latest.get(table) != (half_hour := half_hour_of(at)):
            latest[table] = half_hour
            if half_hour >= period.since and not charges.filter(table=table, at=half_hour).exists():
                yield table, due
