"""Compares each box's count with what the ledger says should be in it, shift by shift."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from msgspec import Struct

from dealing.phrases import Money, Phrase, all_of
from floor import periods
from floor.models import Drop, Room
from floor.periods import Period
from tables.entries import COUNT_REPLACED
from tables.ledger.accounts import BOX, JACKPOT_BOX
from tables.models import Posting, Table

MAX_COUNTED = timedelta(days=7, hours=1)
ACCOUNT_OF = {Drop.Box.COLLECTION.value: BOX, Drop.Box.JACKPOT.value: JACKPOT_BOX}
COUNT_LINES = ("drop", "drop_withdrawn", COUNT_REPLACED)
"""These kinds of line empty a box, or take that back. All others fill it."""


class Box(Struct):
    """One box, for the span that was counted or else for a shift.

    `recorded` is what should be in it. `earlier` are the counts that were replaced or withdrawn.
    """

    table: int
    name: str
    box: str
    since: datetime
    until: datetime
    span: str
    recorded: int
    counted: int | None = None
    over: int | None = None
    number: str = ""
    earlier: list[int] = []

    @property
    def is_in_order(self) -> bool:
        return self.over == 0 and not self.earlier

    def is_collection_within(self, since: datetime, until: datetime) -> bool:
        """Return whether this is a collection box whose whole span lies between these times."""
        return self.box == Drop.Box.COLLECTION and since <= self.since and self.until <= until

    @property
    def sentence(self) -> Phrase:
        """Name the box, and say what its count found."""
        facts = {"table": self.name, "name": self.number, "span": self.span, "found": self.finding}
        # Each is a whole sentence, so that a reader's language can be matched to what is stored.
        if self.box == Drop.Box.COLLECTION:
            if self.number:
                return Phrase("{table}, collection box {name}, {span}: {found}.", **facts)
            return Phrase("{table}, collection box, {span}: {found}.", **facts)
        if self.number:
            return Phrase("{table}, jackpot box {name}, {span}: {found}.", **facts)
        return Phrase("{table}, jackpot box, {span}: {found}.", **facts)

    @property
    def finding(self) -> Phrase:
        """Say what the count found, with its amount."""
        if self.over is None:
            found = Phrase("not counted, should hold {amount}", amount=Money(self.recorded))
        elif self.over > 0:
            found = Phrase("{amount} over", amount=Money(self.over))
        elif self.over < 0:
            found = Phrase("{amount} short", amount=Money(-self.over))
        else:
            found = Phrase("right at {amount}", amount=Money(self.recorded))
        if not self.earlier:
            return found
        facts = {"found": found, "amounts": all_of(*map(Money, self.earlier))}
        if self.over is None:
            return Phrase("{found}; withdrawn after a count of {amounts}", **facts)
        return Phrase("{found}; recounted after a count of {amounts}", **facts)


class _Place(NamedTuple):
    table: int
    box: str


_Span = tuple[datetime, datetime]


def in_period(period: Period) -> list[Box]:
    """List each box that has money or a count in the period. A longer count is given whole."""
    room = Room.current()
    counts: defaultdict[_Place, list[Drop]] = defaultdict(list)
    for count in overlapping(period).filter(is_withdrawal=False).select_related("correction"):
        counts[_Place(count.table_id, count.box)].append(count)
    shifts = [(one.since, one.until) for one in periods.shifts_in(period, room)]
    spans = {*shifts, *((one.since, one.until) for of_box in counts.values() for one in of_box)}
    titles = {span: periods.span_in_words(*span, room) for span in spans}
    cuts = sorted({moment for span in spans for moment in span})
    recorded = _recorded(list(pairwise(cuts)), period.table)
    names = dict(Table.objects.real().values_list("pk", "name"))
    boxes = []
    for place in {*counts, *recorded}:
        gone = [count for count in counts[place] if _is_gone(count)]
        for span, amount, standing in _spans(counts[place], shifts, recorded[place]):
            box = Box(place.table, names[place.table], place.box, *span, titles[span], amount)
            for count in gone:
                if _overlap(count, span):
                    box.earlier, box.number = [*box.earlier, count.amount], count.box_number
            if standing:
                box.counted, box.number = standing.amount, standing.box_number
                box.over = standing.amount - amount
            boxes.append(box)
    return sorted(boxes, key=lambda one: (one.since, one.table, one.box))


def overlapping(period: Period) -> QuerySet[Drop]:
    """Return the counts and withdrawals whose spans touch the period, oldest first."""
    # No count spans more than `MAX_COUNTED`, which keeps the search within the index.
    drops = Drop.objects.filter(
        since__gte=period.since - MAX_COUNTED,
        since__lt=period.until,
        until__gt=period.since,
        table__reconstructs=None,
    )
    return (drops.filter(table=period.table) if period.table else drops).order_by("pk")


def _spans(
    counts: Sequence[Drop], shifts: Sequence[_Span], pieces: dict[_Span, int]
) -> list[tuple[_Span, int, Drop | None]]:
    """Divide one box's money among its standing counts, and then among the uncounted shifts."""
    found: list[tuple[_Span, int, Drop | None]] = []
    for count in counts:
        if not _is_gone(count):
            found.append((span := (count.since, count.until), _take(pieces, span), count))
    found += [(span, amount, None) for span in shifts if (amount := _take(pieces, span))]
    for count in counts:  # one that was withdrawn from an empty box leaves a trace too
        if not any(_overlap(count, span) for span, _, _ in found):
            found.append(((count.since, count.until), 0, None))
    return found


def _recorded(pieces: Sequence[_Span], table: int | None) -> defaultdict[_Place, dict[_Span, int]]:
    """Return what went into each box in each of these spans."""
    box_of = {account: box for box, account in ACCOUNT_OF.items()}
    postings = Posting.objects.filter(kind__in=box_of).exclude(line__kind__in=COUNT_LINES)
    recorded: defaultdict[_Place, dict[_Span, int]] = defaultdict(dict)
    for since, until in pieces:
        sums = postings.filter(at__gte=since, at__lt=until).values_list("holder", "kind")
        for holder, account, amount in sums.annotate(Sum("amount")):
            if table in (None, int(holder)):
                recorded[_Place(int(holder), box_of[account])][since, until] = amount
    return recorded


def _take(pieces: dict[_Span, int], span: _Span) -> int:
    """Remove the pieces that lie within a span, so that none is in two boxes, and sum them."""
    return sum(pieces.pop(one) for one in list(pieces) if span[0] <= one[0] and one[1] <= span[1])


def _is_gone(count: Drop) -> bool:
    return hasattr(count, "correction")


def _overlap(count: Drop, span: _Span) -> bool:
    return count.since < span[1] and count.until > span[0]
