"""A period's collection, promotional drop, and the slips of its tables."""

from collections.abc import Iterator
from typing import Any

from dealing.phrases import Gain, Money
from floor.models import Room, Slip
from floor.periods import Period
from floor.reports.collection import Takings
from floor.reports.document import Column, Sheet, StyledText, humanize, numeric_columns
from floor.reports.figures import MAX_LISTED, Figures


def money_sheets(period: Period, found: Figures, room: Room) -> Iterator[Sheet]:
    tables = list(found.collection.values())

    def total(key: str) -> Any:
        amounts = [amount for one in tables if (amount := getattr(one, key)) is not None]
        return sum(amounts) if amounts or key not in ("counted", "over") else None

    everything = Takings("All", *map(total, Takings.__struct_fields__[1:]))
    yield _collection_sheet([*tables, everything])
    before, after = map(Money, (found.promotion.before, found.promotion.after))
    if before or any(_promotion_and_tray_cells(everything)):
        amounts = numeric_columns(
            "Promotional drop", "Paid out", "Fills", "Credits", "Deck changes"
        )
        rows = [[one.name, *_promotion_and_tray_cells(one)] for one in (*tables, everything)]
        note = f"The room's promotional balance went from {before} to {after}."
        yield Sheet(
            "Promotions and trays", [Column("Table", 2.4), *amounts], rows, note, has_total=True
        )
    yield from _slips_sheet(period, room)


def _collection_sheet(tables: list[Takings]) -> Sheet:
    def row(one: Takings) -> list[object]:
        counted = None if one.counted is None else Money(one.counted)
        over = (
            None if one.over is None else StyledText(Gain(one.over), "bad" if one.over else "plain")
        )
        recorded = (Money(one.expected), Money(one.recorded))
        return [one.name, *recorded, counted, over, Money(one.not_counted), Money(one.waived)]

    amounts = numeric_columns(
        "Expected", "Recorded", "Counted", "Over or short", "Not counted yet", "Waived"
    )
    note = (
        "Expected follows from the rules, less waivers, with a time charge for each half hour of "
        "play. Recorded follows from the hands with their adjustments, and the charges taken."
    )
    rows = [row(one) for one in tables]
    return Sheet("Collection", [Column("Table", 2.4), *amounts], rows, note, has_total=True)


def _promotion_and_tray_cells(one: Takings) -> list[int]:
    return [*map(Money, (one.promo, one.paid_out, one.fills, one.credits)), one.deck_changes]


def _slips_sheet(period: Period, room: Room) -> Iterator[Sheet]:
    slips = Slip.objects.filter(**period.lookups("at")).exclude(
        authorised_by=None, cancelled_by=None
    )
    listed = slips.select_related("table", "authorised_by", "cancelled_by").order_by("pk")
    rows = [
        [
            slip.at.astimezone(room.zone),
            slip.table.name,
            f"{humanize(slip.kind)}{f', seat {slip.seat}' if slip.seat else ''}",
            Money(slip.amount) if slip.amount else None,
            by.name_and_username,
            f"Cancelled: {slip.why_cancelled}" if slip.cancelled_by else slip.reason,
        ]
        for slip in listed[:MAX_LISTED]
        if (by := slip.cancelled_by or slip.authorised_by)
    ]
    if rows:
        columns = [
            Column("Time", 2.4),
            Column("Table", 1.5),
            Column("What", 2),
            *numeric_columns("Amount"),
        ]
        more = slips.count() - len(rows)
        yield Sheet(
            "Waivers, payouts and cancelled slips",
            [*columns, Column("By", 2.4), Column("Reason", 3)],
            rows,
            f"And {more:,} more." if more else "",
        )
