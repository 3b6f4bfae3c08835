"""The money sheets of a period's report: collection, promotional drop, and slips."""

from collections.abc import Iterator
from typing import Any

from dealing.phrases import Gain, Money
from floor.models import Room, Slip
from floor.periods import Period
from floor.reports.collection import Takings
from floor.reports.document import Column, Sheet, StyledText, humanize, numeric_columns
from floor.reports.figures import MAX_LISTED, Figures


def money_sheets(period: Period, figures: Figures, room: Room) -> Iterator[Sheet]:
    """Yield the collection sheet, and the sheets of promotions and slips if they have content."""
    tables = list(figures.collection.values())

    def total(key: str) -> Any:
        """Sum a field over the tables. `counted` and `over` stay None if no box was counted."""
        amounts = [amount for totals in tables if (amount := getattr(totals, key)) is not None]
        return sum(amounts) if amounts or key not in ("counted", "over") else None

    grand_total = Takings("All", *map(total, Takings.__struct_fields__[1:]))
    yield _collection_sheet([*tables, grand_total])
    before, after = map(Money, (figures.promotion.before, figures.promotion.after))
    if before or any(_promotion_and_tray_cells(grand_total)):
        amounts = numeric_columns(
            "Promotional drop", "Paid out", "Fills", "Credits", "Deck changes"
        )
        rows = [
            [totals.name, *_promotion_and_tray_cells(totals)] for totals in (*tables, grand_total)
        ]
        note = f"The room's promotional balance went from {before} to {after}."
        yield Sheet(
            "Promotions and trays", [Column("Table", 2.4), *amounts], rows, note, has_total=True
        )
    yield from _slips_sheet(period, room)


def _collection_sheet(tables: list[Takings]) -> Sheet:
    def row(totals: Takings) -> list[object]:
        counted = None if totals.counted is None else Money(totals.counted)
        over = (
            None
            if totals.over is None
            else StyledText(Gain(totals.over), "bad" if totals.over else "plain")
        )
        return [
            totals.name,
            Money(totals.expected),
            Money(totals.recorded),
            counted,
            over,
            Money(totals.not_counted),
            Money(totals.waived),
        ]

    amounts = numeric_columns(
        "Expected", "Recorded", "Counted", "Over or short", "Not counted yet", "Waived"
    )
    note = (
        "Expected follows from the rules, less waivers, with a time charge for each half hour of "
        "play. Recorded follows from the hands with their adjustments, and the charges taken."
    )
    rows = [row(totals) for totals in tables]
    return Sheet("Collection", [Column("Table", 2.4), *amounts], rows, note, has_total=True)


def _promotion_and_tray_cells(totals: Takings) -> list[int]:
    return [
        *map(Money, (totals.promo, totals.paid_out, totals.fills, totals.credits)),
        totals.deck_changes,
    ]


def _slips_sheet(period: Period, room: Room) -> Iterator[Sheet]:
    """Yield the sheet of slips that the floor authorized or canceled, if there are any."""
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
