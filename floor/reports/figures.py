"""Computes the figures for a period's report. Amounts of money are in cents."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from django.db.models import Case, Count, OuterRef, Q, Subquery, Value, When
from msgspec import Struct, field

from dealing.game import MISDEAL, VOID
from floor.accounts import staff
from floor.audit.audits import current_audit, with_audit_status
from floor.audit.patterns import Pattern, find_patterns
from floor.cage import boxes
from floor.cage.boxes import Box
from floor.models import Call, ExclusionAlert, Ruling
from floor.periods import Period
from floor.players.alerts import with_details
from floor.records.owed import Owed, outstanding
from floor.reports import collection
from floor.reports.collection import CageLine, FundTotals, Promotion, Takings
from floor.reports.dealer_hours import UnlicensedDown, Work, hours_by_dealer, unlicensed_downs
from floor.reports.exclusions import AlertLine, alert_lines
from tables.db.batches import in_batches
from tables.models import Hand, HandDealer, Table

IDLE_GAP = timedelta(minutes=30)
MAX_LISTED = 200
_HOUR = timedelta(hours=1)


class Hands(Struct):
    """Counts of hands by audit status.

    `called_off` counts misdeals and void hands. `pace` is hands per hour, measured over the gaps
    between hands that were under half an hour.
    """

    name: str = ""
    hands: int = 0
    clean: int = 0
    partial: int = 0
    exceptions: int = 0
    pending: int = 0
    """These hands are still running, or are waiting for their audit."""
    called_off: int = 0
    gaps: int = 0
    seconds: float = 0
    pace: float | None = None

    def add_hand(self, hand: dict[str, Any]) -> None:
        self.hands += 1
        if hand["status"] in (MISDEAL, VOID):
            self.called_off += 1
        setattr(self, hand["audit"], getattr(self, hand["audit"]) + 1)

    def add_gap(self, gap: timedelta) -> None:
        self.gaps += 1
        self.seconds += gap.total_seconds()
        self.pace = round(3600 * self.gaps / self.seconds, 1) if self.seconds >= 60 else None


class Exceptions(Struct):
    """The number of one dealer's hands that failed one check."""

    dealer: str
    check: str
    hands: int


class Calls(Struct):
    """The floor calls made for one reason. The seconds run from the call until it was claimed."""

    reason: str
    calls: int
    answered: int
    escalated: int
    median_seconds: int | None
    longest_seconds: int | None


class Rulings(Struct):
    """The rulings of one kind that one person made."""

    ruling: str
    by: str
    rulings: int
    by_discretion: int
    late: int
    overturned: int


class Figures(Struct):
    """The figures of a period.

    Maps are keyed by table id or person id. A hand counts for the dealer who began it.
    """

    title: str
    since: datetime
    until: datetime
    room: Hands
    tables: dict[int, Hands] = {}
    dealers: dict[int, Hands] = {}
    hours: list[Hands] = []
    """There is one item for each hour, starting at `since`."""
    collection: dict[int, Takings] = {}
    promotion: Promotion = field(default_factory=Promotion)
    boxes: list[Box] = []
    """These are the boxes that have money or a count, each for its own shift."""
    funds: list[FundTotals] = []
    cage: list[CageLine] = []
    owed: list[Owed] = []
    """This is all that was still owed to or by players when the period ended."""
    tips: dict[str, int] = {}
    work: dict[int, Work] = {}
    exceptions: list[Exceptions] = []
    calls: list[Calls] = []
    rulings: list[Rulings] = []
    unaudited: list[int] = []
    """These are the ids of the first 200 hands that have no audit yet."""
    patterns: list[Pattern] = []
    exclusion_alerts: list[AlertLine] = []
    unlicensed: list[UnlicensedDown] = []


def compute_figures(period: Period, on_progress: Callable[[], object] = lambda: None) -> Figures:
    """Compute the period's figures, calling `on_progress` after each hand."""
    hours = math.ceil((period.until - period.since) / _HOUR)
    result = Figures(period.title, period.since, period.until, Hands("All"))
    result.hours = [Hands() for _ in range(hours)]
    _count_hands(result, period, on_progress)
    result.boxes = boxes.in_period(period)
    result.collection = collection.collection_by_table(period, result.boxes)
    result.promotion, result.funds = collection.funds(period)
    result.cage = collection.cage_lines(period)
    result.owed = [one for one in outstanding(period.until) if period.table in (None, one.table)]
    result.tips = collection.tips_by_dealer(period)
    result.work = hours_by_dealer(period)
    result.calls = list(_calls(period))
    result.rulings = list(_rulings(period))
    result.patterns = find_patterns(period)
    alerts = ExclusionAlert.objects.filter(**period.lookups("at"))
    result.exclusion_alerts = alert_lines(with_details(alerts))
    result.unlicensed = unlicensed_downs(period)
    return result


def _count_hands(result: Figures, period: Period, on_progress: Callable[[], object]) -> None:
    """Fill in the counts of hands by table, dealer and hour, in one pass over the hands."""
    first_dealer = HandDealer.objects.filter(hand=OuterRef("pk")).values("person")[:1]
    hands = with_audit_status(period.hands().dealt()).annotate(dealer=Subquery(first_dealer))
    tables = defaultdict[int, Hands](Hands)
    dealers = defaultdict[int, Hands](Hands)
    latest: dict[int, dict[str, Any]] = {}
    failed: Counter[tuple[int, str]] = Counter()
    for row in in_batches(hands.values("pk", "table", "started_at", "status", "audit", "dealer")):
        hand: dict[str, Any] = dict(row)
        hand["dealer"] = hand["dealer"] or 0
        hour = result.hours[(hand["started_at"] - period.since) // _HOUR]
        for tally in (result.room, tables[hand["table"]], dealers[hand["dealer"]], hour):
            tally.add_hand(hand)
        previous = latest.get(hand["table"])
        latest[hand["table"]] = hand
        if previous and (gap := hand["started_at"] - previous["started_at"]) < IDLE_GAP:
            for tally in (result.room, tables[hand["table"]], dealers[previous["dealer"]]):
                tally.add_gap(gap)
        if hand["audit"] == "exceptions":
            failed.update((hand["dealer"], check) for check in _failed_checks(hand["pk"]))
        elif hand["audit"] == "pending" and len(result.unaudited) < MAX_LISTED:
            result.unaudited.append(hand["pk"])
        on_progress()
    people = staff.people_by_id(dealers)
    for person, tally in dealers.items():
        tally.name = people[person].name_and_username if person else "Nobody held the table"
    for table, name in Table.objects.filter(pk__in=tables).values_list("pk", "name"):
        tables[table].name = name
    result.tables = dict(sorted(tables.items()))
    result.dealers = dict(sorted(dealers.items(), key=lambda pair: pair[1].name))
    by_name = sorted((dealers[person].name, check, n) for (person, check), n in failed.items())
    result.exceptions = [Exceptions(*row) for row in by_name]


def _failed_checks(hand_id: int) -> list[str]:
    audit = current_audit(Hand.objects.get(pk=hand_id))
    return [check["code"] for check in audit.checks if check["result"] == "fail"] if audit else []


def _calls(period: Period) -> Iterator[Calls]:
    waits = defaultdict[str, Counter[int]](Counter)
    counts = Counter[str]()
    escalated = Counter[str]()
    for call in in_batches(Call.objects.filter(**period.lookups("opened_at"))):
        for reason in (call.reason or "no reason given", "all"):
            counts[reason] += 1
            if call.escalated_at and not call.appeal_of_id:
                escalated[reason] += 1
            if call.claimed_at:
                waits[reason][round((call.claimed_at - call.opened_at).total_seconds())] += 1
    for reason in sorted(counts, key=lambda reason: (reason == "all", reason)):
        seconds = sorted(waits[reason].elements())
        times = (round(median(seconds)), seconds[-1]) if seconds else (None, None)
        yield Calls(reason, counts[reason], len(seconds), escalated[reason], *times)


def _rulings(period: Period) -> Iterator[Rulings]:
    # The decision of an appeal is stored under the title of what it did, such as "Play stands".
    kind = Case(
        When(overturns=True, then=Value("Appeal overturned")),
        When(overturns=False, then=Value("Appeal upheld")),
        default="title",
    )
    rulings = (
        Ruling.objects.filter(**period.lookups("at")).annotate(kind=kind).order_by("kind", "by")
    )
    rows = list(
        rulings.values_list("kind", "by").annotate(
            total=Count("pk", distinct=True),
            by_discretion=Count("pk", distinct=True, filter=Q(discretion=True)),
            raised_late=Count("pk", distinct=True, filter=Q(late=True)),
            overturned=Count("pk", distinct=True, filter=Q(appeals__ruling__overturns=True)),
        )
    )
    people = staff.people_by_id(row[1] for row in rows)
    for title, by, *counts in rows:
        yield Rulings(title, people[by].name_and_username, *counts)
