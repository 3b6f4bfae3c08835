"""The money sheets of a period's report: boxes, collection, funds, cage, debts and slips."""

from collections.abc import Iterator
from typing import Any

from dealing.phrases import Capitalized, Gain, Money
from floor.models import Room, Slip
from floor.periods import Period
from floor.records.slips import SLIP_NAMES
from floor.reports.collection import Takings
from floor.reports.document import Column, Sheet, StyledText, numeric_columns
from floor.reports.figures import MAX_LISTED, Figures
from tables.models import Hand


def boxes_sheet(figures: Figures) -> Iterator[Sheet]:
    """Yield the sheet of the boxes that are off, recounted or uncounted, if there are any."""
    found = [box for box in figures.boxes if not box.is_in_order]
    found.sort(key=lambda box: box.counted is None and not box.earlier)
    rows = [
        [
            box.name,
            f"{box.box.capitalize()} {box.number}".strip(),
            box.span.capitalize(),
            Money(box.recorded),
            None if box.counted is None else Money(box.counted),
            None
            if box.over is None
            else StyledText(Gain(box.over), "bad" if box.over else "plain"),
            StyledText(Capitalized(box.finding), "bad" if box.over else "warn"),
        ]
        for box in found[:MAX_LISTED]
    ]
    if rows:
        named = [Column("Table", 1.3), Column("Box", 1.5), Column("Shift", 2.3)]
        amounts = numeric_columns("Recorded", "Counted", "Over or short", share=1.2)
        more = f"And {len(found) - len(rows):,} more." if len(found) > len(rows) else ""
        yield Sheet("Boxes to look into", [*named, *amounts, Column("Finding", 3.2)], rows, more)


def money_sheets(period: Period, figures: Figures, room: Room) -> Iterator[Sheet]:
    """Yield the collection sheet, and each other money sheet that has content."""
    tables = list(figures.collection.values())

    def total(key: str) -> Any:
        """Sum a field over the tables. `counted` and `over` stay None if no box was counted."""
        amounts = [amount for totals in tables if (amount := getattr(totals, key)) is not None]
        return sum(amounts) if amounts or key not in ("counted", "over") else None

    grand_total = Takings("All", *map(total, Takings.__struct_fields__[1:]))
    differences = {table: _differences(figures, table) for table in figures.collection}
    yield _collection_sheet(
        [*zip(tables, differences.values(), strict=True), (grand_total, _differences(figures))]
    )
    before, after = map(Money, (figures.promotion.before, figures.promotion.after))
    if before or any(_promotion_and_tray_cells(grand_total)):
        amounts = numeric_columns(
            "Promotional drop", "Paid out", "Fills", "Credits", "Deck changes"
        )
        rows = [
            [totals.name, *_promotion_and_tray_cells(totals)] for totals in (*tables, grand_total)
        ]
        note = f"The room's promotional balance went from {before} to {after}."
        note += " Paid out includes the jackpots that came from a fund." if figures.funds else ""
        yield Sheet(
            "Promotions and trays", [Column("Table", 2.4), *amounts], rows, note, has_total=True
        )
    others = (
        _funds_sheet(figures),
        _cage_sheet(figures, room),
        _owed_sheet(figures),
        _tips_sheet(figures),
    )
    yield from (sheet for sheet in others if sheet.rows)
    yield from _slips_sheet(period, room)


def _differences(figures: Figures, table: int | None = None) -> tuple[int, int]:
    """Return by how much a table's collection boxes, or all of them, were over and were short."""
    overs = [
        box.over or 0
        for box in figures.boxes
        if table in (None, box.table) and box.is_collection_within(figures.since, figures.until)
    ]
    return sum(over for over in overs if over > 0), sum(over for over in overs if over < 0)


def _collection_sheet(tables: list[tuple[Takings, tuple[int, int]]]) -> Sheet:
    def row(totals: Takings, over_by: int, short_by: int) -> list[object]:
        counted = None if totals.counted is None else Money(totals.counted)
        # One box's overage never hides another's shortage.
        off = (
            f"{Gain(over_by)}, {Gain(short_by)}"
            if over_by and short_by
            else Gain(over_by + short_by)
        )
        over = (
            None if counted is None else StyledText(off, "bad" if over_by or short_by else "plain")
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
        "play. Recorded is what should be in the box. Adjustments go through the cage."
    )
    rows = [row(totals, *differences) for totals, differences in tables]
    return Sheet("Collection", [Column("Table", 2.4), *amounts], rows, note, has_total=True)


def _funds_sheet(figures: Figures) -> Sheet:
    rows = [
        [
            fund.name,
            *map(Money, (fund.before, fund.after + fund.paid - fund.before, fund.paid, fund.after)),
        ]
        for fund in figures.funds
    ]
    columns = [
        Column("Fund", 2.4),
        *numeric_columns("At the start", "Paid in", "Paid out", "At the end"),
    ]
    return Sheet("Jackpot funds", columns, rows, "A fund belongs to the whole room.")


def _cage_sheet(figures: Figures, room: Room) -> Sheet:
    adjusted = Hand.objects.filter(pk__in={line.hand for line in figures.cage if line.hand})
    numbers = dict(adjusted.values_list("pk", "number"))
    rows = [
        [
            line.at.astimezone(room.zone),
            line.table,
            f"Adjustment of hand {numbers[line.hand]}" if line.hand else "Settled with a player",
            Gain(line.amount),
        ]
        for line in figures.cage
    ]
    columns = [
        Column("Time", 2.4),
        Column("Table", 1.5),
        Column("What", 3),
        *numeric_columns("Amount"),
    ]
    note = (
        "An adjustment is negative if the house paid it, as with goodwill. A settlement is "
        "positive if the player cashed out what they were owed."
    )
    return Sheet("Through the cage", columns, rows, note)


def _owed_sheet(figures: Figures) -> Sheet:
    rows = [
        [
            one.name or "Anonymous",
            f"{one.table_name}, seat {one.seat}",
            one.visit,
            Money(one.amount) if one.amount > 0 else None,
            Money(-one.amount) if one.amount < 0 else None,
        ]
        for one in figures.owed
    ]
    columns = [
        Column("Player", 2.4),
        Column("Last sat at", 2.4),
        Column("Visit"),
        *numeric_columns("Is owed", "Owes"),
    ]
    return Sheet("Owed to and by players", columns, rows, "As it stood when the period ended.")


def _tips_sheet(figures: Figures) -> Sheet:
    rows = [[dealer, Money(tips)] for dealer, tips in sorted(figures.tips.items())]
    return Sheet("Tips", [Column("Dealer", 3), *numeric_columns("Recorded")], rows)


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
            _slip_in_words(slip),
            Money(slip.amount) if slip.amount else None,
            by.name_and_username,
            f"Canceled: {slip.why_cancelled}" if slip.cancelled_by else slip.reason,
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
            "Waivers, payouts and canceled slips",
            [*columns, Column("By", 2.4), Column("Reason", 3)],
            rows,
            f"And {more:,} more." if more else "",
        )


def _slip_in_words(slip: Slip) -> str:
    what = "Waive at most" if slip.kind == "waive" and slip.amount else str(SLIP_NAMES[slip.kind])
    return f"{what}, seat {slip.seat}" if slip.seat else what
