"""A period's collection, promotional drop, and the slips of its tables."""

from collections.abc import Iterator
from typing import Any

from dealing.phrases import Gain, Money
from floor.models import Room, Slip
from floor.periods import Period
from floor.reports.collection import Takings
from floor.reports.document import Column, Said, Sheet, numeric, titled
from floor.reports.figures import MOST_LISTED, Figures


def money_sheets(period: Period, found: Figures, room: Room) -> Iterator[Sheet]:
    tables = list(found.collection.values())

    def total(key: str) -> Any:
        amounts = [amount for one in tables if (amount := getattr(one, key)) is not None]
        return sum(amounts) if amounts or key not in ("counted", "over") else None

    everything = Takings("All", *map(total, Takings.__struct_fields__[1:]))
    yield _collection([*tables, everything])
    before, after = map(Money, (found.promotion.before, found.promotion.after))
    if before or any(_beside(everything)):
        amounts = numeric("Promotional drop", "Paid out", "Fills", "Credits", "Deck changes")
        rows = [[one.name, *_beside(one)] for one in (*tables, everything)]
        note = f"The room's promotional balance went from {before} to {after}."
        yield Sheet(
            "Promotions and trays", [Column("Table", 2.4), *amounts], rows, note, has_total=True
        )
    yield from _by_the_floor(period, room)


def _collection(tables: list[Takings]) -> Sheet:
    def row(one: Takings) -> list[object]:
        counted = None if one.counted is None else Money(one.counted)
        over = None if one.over is None else Said(Gain(one.over), "bad" if one.over else "plain")
        recorded = (Money(one.expected), Money(one.recorded))
        return [one.name, *recorded, counted, over, Money(one.not_counted), Money(one.waived)]

    amounts = numeric(
        "Expected", "Recorded", "Counted", "Over or short", "Not counted yet", "Waived"
    )
    note = (
        "Expected follows from the rules, less waivers, with a time charge for each half hour of "
        "play. Recorded follows from the hands with their adjustments, and the charges taken."
    )
    rows = [row(one) for one in tables]
    return Sheet("Collection", [Column("Table", 2.4), *amounts], rows, note, has_total=True)


def _beside(one: Takings) -> list[int]:
    return [*map(Money, (one.promo, one.paid_out, one.fills, one.credits)), one.deck_changes]


def _by_the_floor(period: Period, room: Room) -> Iterator[Sheet]:
    slips = Slip.objects.filter(**period.of("at")).exclude(authorised_by=None, cancelled_by=None)
    listed = slips.select_related("table", "authorised_by", "cancelled_by").order_by("pk")
    rows = [
        [
            slip.at.astimezone(room.zone),
            slip.table.name,
            f"{titled(slip.kind)}{f', seat {slip.seat}' if slip.seat else ''}",
            Money(slip.amount) if slip.amount else None,
            by.in_full,
            f"Cancelled: {slip.why_cancelled}" if slip.cancelled_by else slip.reason,
        ]
        for slip in listed[:MOST_LISTED]
        if (by := slip.cancelled_by or slip.authorised_by)
    ]
    if rows:
        columns = [Column("Time", 2.4), Column("Table", 1.5), Column("What", 2), *numeric("Amount")]
        more = slips.count() - len(rows)
        yield Sheet(
            "Waivers, payouts and cancelled slips",
            [*columns, Column("By", 2.4), Column("Reason", 3)],
            rows,
            f"And {more:,} more." if more else "",
        )
