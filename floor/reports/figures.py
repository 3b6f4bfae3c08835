"""The figures of a shift, a gaming day or any period. Money is cents."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from django.db.models import Count, OuterRef, Q, Subquery
from msgspec import Struct, field

from dealing.game import MISDEAL, VOID
from floor.accounts import staff
from floor.audit.audits import current_audit, with_audit_status
from floor.audit.patterns import Pattern, patterns
from floor.models import Call, Ruling
from floor.periods import Period
from floor.reports.collection import Promotion, Takings, collection_by_table, promotional_balance
from floor.reports.dealer_hours import Work, hours_by_dealer
from tables.db.batches import in_batches
from tables.models import Hand, HandDealer, Table

IDLE_GAP = timedelta(minutes=30)
MAX_LISTED = 200
_HOUR = timedelta(hours=1)


class Hands(Struct):
    """`pace` is hands an hour, over the gaps between hands that were under half an hour."""

    name: str = ""
    hands: int = 0
    clean: int = 0
    partial: int = 0
    exceptions: int = 0
    pending: int = 0
    """Running, or waiting for the auditor."""
    called_off: int = 0
    gaps: int = 0
    seconds: float = 0
    pace: float | None = None

    def count(self, hand: dict[str, Any]) -> None:
        self.hands += 1
        self.called_off += hand["status"] in (MISDEAL, VOID)
        setattr(self, hand["audit"], getattr(self, hand["audit"]) + 1)

    def took(self, gap: timedelta) -> None:
        self.gaps, self.seconds = self.gaps + 1, self.seconds + gap.total_seconds()
        self.pace = round(3600 * self.gaps / self.seconds, 1) if self.seconds >= 60 else None


class Exceptions(Struct):
    dealer: str
    check: str
    hands: int


class Calls(Struct):
    """The seconds are from the call until somebody claimed it."""

    reason: str
    calls: int
    answered: int
    escalated: int
    median_seconds: int | None
    longest_seconds: int | None


class Rulings(Struct):
    ruling: str
    by: str
    rulings: int
    by_discretion: int
    late: int
    overturned: int


class Figures(Struct):
    """Maps are keyed by a table's or a person's id. A hand counts for the dealer who began it."""

    title: str
    since: datetime
    until: datetime
    room: Hands
    tables: dict[int, Hands] = {}
    dealers: dict[int, Hands] = {}
    hours: list[Hands] = []
    """One for each hour from `since`."""
    collection: dict[int, Takings] = {}
    promotion: Promotion = field(default_factory=Promotion)
    work: dict[int, Work] = {}
    exceptions: list[Exceptions] = []
    calls: list[Calls] = []
    rulings: list[Rulings] = []
    unaudited: list[int] = []
    """The ids of the first 200."""
    patterns: list[Pattern] = []


def figures(period: Period, tick: Callable[[], object] = lambda: None) -> Figures:
    hours = -((period.since - period.until) // _HOUR)
    found = Figures(period.title, period.since, period.until, Hands("All"))
    found.hours = [Hands() for _ in range(hours)]
    _count_hands(found, period, tick)
    found.collection, found.promotion, found.work = (
        collection_by_table(period),
        promotional_balance(period),
        hours_by_dealer(period),
    )
    found.calls, found.rulings = list(_calls(period)), list(_rulings(period))
    found.patterns = patterns(period)
    return found


def _count_hands(found: Figures, period: Period, tick: Callable[[], object]) -> None:
    first_dealer = HandDealer.objects.filter(hand=OuterRef("pk")).values("person")[:1]
    hands = with_audit_status(period.hands()).annotate(dealer=Subquery(first_dealer))
    tables, dealers = defaultdict[int, Hands](Hands), defaultdict[int, Hands](Hands)
    latest: dict[int, dict[str, Any]] = {}
    failed: Counter[tuple[int, str]] = Counter()
    for row in in_batches(hands.values("pk", "table", "started_at", "status", "audit", "dealer")):
        hand: dict[str, Any] = dict(row)
        hand["dealer"] = hand["dealer"] or 0
        hour = found.hours[(hand["started_at"] - period.since) // _HOUR]
        for tally in (found.room, tables[hand["table"]], dealers[hand["dealer"]], hour):
            tally.count(hand)
        before, latest[hand["table"]] = latest.get(hand["table"]), hand
        if before and (gap := hand["started_at"] - before["started_at"]) < IDLE_GAP:
            for tally in (found.room, tables[hand["table"]], dealers[before["dealer"]]):
                tally.took(gap)
        if hand["audit"] == "exceptions":
            failed.update((hand["dealer"], check) for check in _failed_checks(hand["pk"]))
        elif hand["audit"] == "pending" and len(found.unaudited) < MAX_LISTED:
            found.unaudited.append(hand["pk"])
        tick()
    people = staff.people(dealers)
    for person, tally in dealers.items():
        tally.name = people[person].name_and_username if person else "Nobody held the table"
    for table, name in Table.objects.filter(pk__in=tables).values_list("pk", "name"):
        tables[table].name = name
    found.tables = dict(sorted(tables.items()))
    found.dealers = dict(sorted(dealers.items(), key=lambda pair: pair[1].name))
    by_name = sorted((dealers[person].name, check, n) for (person, check), n in failed.items())
    found.exceptions = [Exceptions(*row) for row in by_name]


def _failed_checks(hand_id: int) -> list[str]:
    audit = current_audit(Hand.objects.get(pk=hand_id))
    return [check["code"] for check in audit.checks if check["result"] == "fail"] if audit else []


def _calls(period: Period) -> Iterator[Calls]:
    waits = defaultdict[str, Counter[int]](Counter)
    made, escalated = Counter[str](), Counter[str]()
    for call in in_batches(Call.objects.filter(**period.lookups("opened_at"))):
        for reason in (call.reason or "no reason given", "all"):
            made[reason] += 1
            escalated[reason] += bool(call.escalated_at and not call.appeal_of_id)
            if call.claimed_at:
                waits[reason][round((call.claimed_at - call.opened_at).total_seconds())] += 1
    for reason in sorted(made, key=lambda reason: (reason == "all", reason)):
        seconds = sorted(waits[reason].elements())
        times = (round(median(seconds)), seconds[-1]) if seconds else (None, None)
        yield Calls(reason, made[reason], len(seconds), escalated[reason], *times)


def _rulings(period: Period) -> Iterator[Rulings]:
    made = Ruling.objects.filter(**period.lookups("at")).order_by("title", "by")
    kinds = (Q(), Q(discretion=True), Q(late=True), Q(appeals__ruling__overturns=True))
    counts = {
        f"count{at}": Count("pk", distinct=True, filter=kind) for at, kind in enumerate(kinds)
    }
    rows = list(made.values_list("title", "by").annotate(**counts))
    people = staff.people(row[1] for row in rows)
    for title, by, *numbers in rows:
        yield Rulings(title, people[by].name_and_username, *numbers)
