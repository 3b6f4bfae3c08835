"""Totals each table's collection: what was due, what was recorded, and what the cage counted."""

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
    """One table's collection, promotional drop, fills and credits in a period, in cents.

    `expected` excludes what was `waived`, and includes time charges that were due but not taken.
    `over` is the cage's count minus what was recorded during the spans that were counted.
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
    """The balance of the whole room's promotional drop at the start and the end of the period."""

    before: int = 0
    after: int = 0


def collection_by_table(period: Period) -> dict[int, Takings]:
    """Return each table's totals for the period, keyed by table id."""
    by_table = _as_recorded(period)
    for table, amount in _missed_time_charges(period):
        by_table[table].expected += amount
    counts = Drop.objects.filter(
        **period.lookups("since"), until__lte=period.until, correction=None
    )
    for since, until in counts.values_list("since", "until").distinct():
        in_span = _as_recorded(period._replace(since=since, until=until))
        for table, amount in counts.filter(since=since, until=until).values_list("table", "amount"):
            totals = by_table[table]
            in_the_box = in_span[table].not_counted
            totals.counted = (totals.counted or 0) + amount
            totals.over = (totals.over or 0) + amount - in_the_box
            totals.not_counted -= in_the_box
    for table, name in Table.objects.filter(pk__in=by_table).values_list("pk", "name"):
        by_table[table].name = name
    return dict(sorted(by_table.items()))


def promotional_balance(period: Period) -> Promotion:
    return Promotion(slips.promo_balance(period.since), slips.promo_balance(period.until))


def _as_recorded(period: Period) -> defaultdict[int, Takings]:
    """Return each table's totals from its hands and slips, before any count by the cage."""
    by_table = defaultdict[int, Takings](Takings)
    sums = map(Sum, ("due", "house", "waived", "promo"))
    for table, due, house, waived, promo in period.hands().values_list("table").annotate(*sums):
        by_table[table] = Takings(expected=due, recorded=house, waived=waived, promo=promo)
    uncanceled = Slip.objects.filter(**period.lookups("at"), cancelled_by=None)
    by_kind = uncanceled.values_list("table", "kind").annotate(
        Sum("amount"), Sum("waived"), Count("pk")
    )
    for table, kind, amount, waived, count in by_kind:
        totals = by_table[table]
        match kind:
            case "time_charge":
                totals.expected += amount
                totals.recorded += amount
                totals.waived += waived
            case "promo_payout":
                totals.paid_out = amount
            case "fill":
                totals.fills = amount
            case "credit":
                totals.credits = amount
            case "change_deck":
                totals.deck_changes = count
    for totals in by_table.values():
        totals.not_counted = totals.recorded
    return by_table


def _missed_time_charges(period: Period) -> Iterator[tuple[int, int]]:
    """Yield (table id, amount) for each half hour that had a hand but no time charge.

    The amount is what was due at that half hour's first hand.
    """
    charges = Slip.objects.filter(kind="time_charge", cancelled_by=None)
    latest: dict[int, datetime] = {}
    timed = period.hands().filter(time_due__gt=0)
    for table, at, due in in_batches(timed.values_list("table", "started_at", "time_due")):
        if latest.get(table) != (half_hour := half_hour_of(at)):
            latest[table] = half_hour
            if half_hour >= period.since and not charges.filter(table=table, at=half_hour).exists():
                yield table, due
