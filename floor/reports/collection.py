"""Totals a period's money from the ledger: the boxes, the trays, the funds and the cage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Count, Q, QuerySet, Sum
from msgspec import Struct

from floor.accounts import staff
from floor.cage.boxes import COUNT_LINES, Box
from floor.models import Fund, Slip
from floor.periods import Period
from floor.records.slips import was_charged
from tables.db.batches import in_batches
from tables.ledger import accounts
from tables.ledger.balances import fund_balances
from tables.ledger.transfers import HAND_LINES
from tables.models import Posting, Table
from tables.policy.charges import half_hour_of


class Takings(Struct):
    """One table's collection, promotional drop, fills and credits in a period, in cents.

    `recorded` is what should be in the box. `expected` excludes what was `waived`, and includes
    time charges that were due but not taken. `over` is the sum of its counted boxes' differences.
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
    """The balance of the jackpot drop that is in no named fund, at the period's start and end."""

    before: int = 0
    after: int = 0


class FundTotals(Struct):
    """A named fund's balance at the start and the end of the period, and the jackpots it paid."""

    name: str
    before: int
    paid: int
    after: int


class CageLine(Struct):
    """Money that went to the cage outside any box, or came from it if the amount is negative."""

    at: datetime
    table: str
    hand: int | None
    kind: str
    amount: int


def collection_by_table(period: Period, boxes: Sequence[Box]) -> dict[int, Takings]:
    """Return each table's totals for the period, keyed by table id."""
    by_table = defaultdict[int, Takings](Takings)
    _add_what_was_due(by_table, period)
    _add_what_moved(by_table, period)
    for totals in by_table.values():
        totals.not_counted = totals.recorded
    for box in boxes:
        if box.counted is not None and box.is_collection_within(period.since, period.until):
            totals = by_table[box.table]
            totals.counted = (totals.counted or 0) + box.counted
            totals.over = (totals.over or 0) + box.counted - box.recorded
            totals.not_counted -= box.recorded
    for table, name in Table.objects.filter(pk__in=by_table).values_list("pk", "name"):
        by_table[table].name = name
    return dict(sorted(by_table.items()))


def funds(period: Period) -> tuple[Promotion, list[FundTotals]]:
    """Return the balances of the whole room's promotional drop, and of each named fund."""
    before, after = fund_balances(period.since), fund_balances(period.until)
    payments = _postings(period, accounts.FUND).filter(line__kind="jackpot_paid")
    paid = dict(payments.values_list("holder").annotate(Sum("amount")))
    named = [
        FundTotals(fund.name, before[key], -paid.get(key, 0), after[key])
        for fund in Fund.objects.order_by("pk")
        if before[key := str(fund.pk)] or after[key] or key in paid
    ]
    return Promotion(before[accounts.PROMO], after[accounts.PROMO]), named


def cage_lines(period: Period) -> list[CageLine]:
    """List the house's part in adjustments, such as goodwill, and the debts that it settled."""
    postings = _at_the_table(period, accounts.CAGE).filter(line__kind__in=("adjust", "settled"))
    columns = ("at", "line__table__name", "line__hand", "line__kind", "amount")
    return [CageLine(*row) for row in postings.order_by("at", "pk").values_list(*columns)]


def tips_by_dealer(period: Period) -> dict[str, int]:
    """Return the tips that were recorded, by the dealer's name."""
    sums = dict(_at_the_table(period, accounts.TIPS).values_list("holder").annotate(Sum("amount")))
    dealers = staff.people_by_id(int(holder) for holder in sums if holder)
    names = {str(pk): dealer.name_and_username for pk, dealer in dealers.items()}
    return {names.get(holder, "Unknown badge"): tips for holder, tips in sums.items() if tips}


def _postings(period: Period, *kinds: str) -> QuerySet[Posting]:
    return Posting.objects.filter(kind__in=kinds, at__gte=period.since, at__lt=period.until)


def _at_the_table(period: Period, kind: str) -> QuerySet[Posting]:
    postings = _postings(period, kind)
    return postings.filter(line__table=period.table) if period.table else postings


def _add_what_was_due(by_table: defaultdict[int, Takings], period: Period) -> None:
    """Add what moved no money, and so is not in the ledger: dues, waivers and deck changes."""
    hands = period.hands().values_list("table").annotate(Sum("due"), Sum("waived"))
    for table, due, waived in hands:
        by_table[table] = Takings(expected=due, waived=waived)
    for table, amount in _missed_time_charges(period):
        by_table[table].expected += amount
    slips = Slip.objects.filter(**period.lookups("at"), cancelled_by=None)
    decks = Count("pk", filter=Q(kind="change_deck"))
    sums = slips.values_list("table").annotate(Sum("unpaid"), Sum("waived"), decks=decks)
    for table, unpaid, waived, deck_changes in sums:
        by_table[table].expected += unpaid
        by_table[table].waived += waived
        by_table[table].deck_changes = deck_changes


def _add_what_moved(by_table: defaultdict[int, Takings], period: Period) -> None:
    kinds = (accounts.BOX, accounts.JACKPOT_BOX, accounts.TRAY, accounts.PRIZES)
    postings = _postings(period, *kinds).exclude(line__kind__in=COUNT_LINES)
    sums = postings.values_list("kind", "holder", "line__table", "line__kind").annotate(
        Sum("amount")
    )
    for account, holder, recorded_at, line, amount in sums:
        table = recorded_at if account == accounts.PRIZES else int(holder)
        if period.table not in (None, table):
            continue
        totals = by_table[table]
        match account:
            case accounts.BOX:
                totals.recorded += amount
                totals.expected += 0 if line in HAND_LINES else amount
            case accounts.JACKPOT_BOX:
                totals.promo += amount
            case accounts.PRIZES:
                totals.paid_out += amount
            case accounts.TRAY if line.startswith("fill"):
                totals.fills += amount
            case accounts.TRAY:
                totals.credits -= amount


def _missed_time_charges(period: Period) -> Iterator[tuple[int, int]]:
    """Yield (table id, amount) for each half hour that had a hand but no time charge.

    The amount is what was due at that half hour's first hand.
    """
    latest: dict[int, datetime] = {}
    timed = period.hands().dealt().filter(time_due__gt=0)
    for table, at, due in in_batches(timed.values_list("table", "started_at", "time_due")):
        if latest.get(table) != (half_hour := half_hour_of(at)):
            latest[table] = half_hour
            if half_hour >= period.since and not was_charged(table, half_hour):
                yield table, due
