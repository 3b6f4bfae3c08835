"""The report of a shift, a gaming day or any period, and the list of its hands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Money
from floor import periods
from floor.audit.audits import with_audit_status
from floor.models import Person, Room
from floor.periods import Period
from floor.reports.document import (
    Chart,
    Column,
    Document,
    Sheet,
    Verdict,
    humanize,
    numeric_columns,
)
from floor.reports.figures import Figures, Hands, figures
from floor.reports.period_money import money_sheets
from tables.db.batches import in_batches
from tables.models import Hand, Table

_STATUSES = {
    "Clean": "clean",
    "Partial": "partial",
    "Exceptions": "exceptions",
    "Not audited": "pending",
}
MAX_HANDS_IN_A_REQUEST = 20_000


def refuse_if_too_large(period: Period) -> None:
    if period.hands()[MAX_HANDS_IN_A_REQUEST:].exists():
        raise Unreadable(gettext("That is too many hands to wait for. Ask for it as a job"), "day")


def period_report(period: Period, tick: Callable[[], object] = lambda: None) -> Document:
    found, room = figures(period, tick), Room.current()
    sections = [
        *_hands_over_time(found, room),
        _hands_sheet("Hands and pace, by table", "Table", [*found.tables.values(), found.room]),
        *money_sheets(period, found, room),
        _hands_sheet("Dealers", "Dealer", [*found.dealers.values(), found.room]),
        _downs_sheet(found),
        *_exceptions_sheet(found),
        *_calls_sections(found),
        _rulings_sheet(found),
        _patterns_sheet(found),
        _unaudited_sheet(found, room),
    ]
    return _document("report", period, room, sections)._replace(verdict=_verdict(found))


def list_of_hands(period: Period, tick: Callable[[], object]) -> Document:
    room = Room.current()
    usernames = dict(Person.objects.values_list("pk", "username"))
    tables = Prefetch("table", Table.objects.defer("present"))

    def row(hand: Any) -> list[object]:
        tick()
        times = [at and at.astimezone(room.zone) for at in (hand.started_at, hand.ended_at)]
        dealers = " ".join(usernames.get(one.person, "") for one in hand.dealers.all())
        players = "; ".join(seat.player or seat.stay for seat in hand.seats.all())
        about = [hand.table.name, hand.game, hand.status, hand.recording, hand.audit]
        return [
            hand.pk,
            hand.number,
            *about,
            *times,
            dealers,
            players,
            *map(Money, (hand.due, hand.house)),
        ]

    hands = (
        with_audit_status(period.hands())
        .defer("result")
        .prefetch_related(tables, "dealers", "seats")
    )
    named = map(Column, ("Table", "Game", "Outcome", "Recording", "Audit"))
    wide = (Column(title, 2) for title in ("Began", "Ended", "Dealers", "Players"))
    columns = [
        *numeric_columns("Hand", "Number"),
        *named,
        *wide,
        *numeric_columns("Expected", "Recorded"),
    ]
    return _document("hands", period, room, [Sheet("Hands", columns, map(row, in_batches(hands)))])


def _document(kind: str, period: Period, room: Room, sections: Sequence[Sheet | Chart]) -> Document:
    since, until = (moment.astimezone(room.zone) for moment in period[:2])
    facts = [
        ("From", since),
        ("To", until),
        ("Tables", Table.objects.get(pk=period.table).name if period.table else "All"),
        ("Hours", f"{(period.until - period.since) / timedelta(hours=1):g}"),
    ]
    name, now = f"{kind}-{since:%Y-%m-%d-%H%M}", timezone.now().astimezone(room.zone)
    return Document(name, period.title, room.name, now, None, facts, sections)


def _verdict(found: Figures) -> Verdict:
    hands = found.room
    said = (
        f"Hands: {hands.clean:,} clean, {hands.partial:,} partial, "
        f"{hands.exceptions:,} with exceptions, {hands.pending:,} not audited."
    )
    if differing := sum(bool(one.over) for one in found.collection.values()):
        said += f" Tables whose count differs from the record: {differing}."
    if short := sum(one.recorded != one.expected for one in found.collection.values()):
        said += f" Tables whose recorded collection is not the expected: {short}."
    if found.until > timezone.now():
        said += " The period is not over."
    if hands.exceptions or differing or short:
        return Verdict("Exceptions", said, "bad")
    if hands.pending:
        return Verdict("Not all audited", said, "warn")
    return (
        Verdict("No exceptions", said, "good")
        if hands.hands
        else Verdict("No hands", said, "muted")
    )


def _hands_over_time(found: Figures, room: Room) -> Iterator[Chart]:
    if not found.room.hands:
        return
    starts = [found.since + timedelta(hours=hour) for hour in range(len(found.hours))]
    by_hour = len(starts) <= 49
    names = [
        f"{at.astimezone(room.zone):%H:%M}" if by_hour else f"{periods.day_of(at, room):%m-%d}"
        for at in starts
    ]
    runs = groupby(enumerate(names), lambda pair: pair[0] if by_hour else pair[1])
    bars = [[hour for hour, _ in run] for _, run in runs]
    series = {
        name: [sum(getattr(found.hours[hour], key) for hour in bar) for bar in bars]
        for name, key in _STATUSES.items()
    }
    title = "Hands by the hour" if by_hour else "Hands by gaming day"
    yield Chart(title, [names[bar[0]] for bar in bars], series)


def _hands_sheet(title: str, who: str, tallies: Iterable[Hands]) -> Sheet:
    columns = [Column(who, 3), *numeric_columns("Hands", "An hour", *_STATUSES, "Misdeal or void")]
    rows = [
        [
            one.name,
            one.hands,
            one.pace,
            *(getattr(one, key) for key in _STATUSES.values()),
            one.called_off,
        ]
        for one in tallies
    ]
    note = (
        "The pace leaves out gaps of half an hour or more. A partial hand's play was not recorded."
    )
    if who == "Dealer":
        note = "A hand counts for the dealer who began it."
    return Sheet(title, columns, rows, note, has_total=True)


def _downs_sheet(found: Figures) -> Sheet:
    amounts = numeric_columns("Downs", "Minutes dealing", "Minutes clocked", "Hands", "An hour")
    rows = []
    for person, one in found.work.items():
        dealt = found.dealers.get(person, Hands())
        rows.append(
            [one.name, one.downs, one.minutes_dealing, one.minutes_clocked, dealt.hands, dealt.pace]
        )
    return Sheet("Downs", [Column("Dealer", 3), *amounts], rows)


def _exceptions_sheet(found: Figures) -> Iterator[Sheet]:
    columns = [Column("Dealer", 3), Column("Check that failed", 3), *numeric_columns("Hands")]
    rows = [[one.dealer, humanize(one.check), one.hands] for one in found.exceptions]
    yield Sheet("Exceptions, by dealer and kind", columns, rows)


def _calls_sections(found: Figures) -> Iterator[Sheet | Chart]:
    amounts = numeric_columns("Calls", "Answered", "Escalated", "Median seconds", "Longest seconds")
    rows = [
        [humanize(c.reason), c.calls, c.answered, c.escalated, c.median_seconds, c.longest_seconds]
        for c in found.calls
    ]
    note = "The seconds are from the call until a floorperson claimed it."
    yield Sheet("Calls", [Column("Reason", 2.4), *amounts], rows, note, has_total=True)
    if answered := [one for one in found.calls[:-1] if one.answered]:
        medians = [one.median_seconds or 0 for one in answered]
        beyond = [(c.longest_seconds or 0) - (c.median_seconds or 0) for c in answered]
        series = {"Median": medians, "Up to the longest": beyond}
        yield Chart("Seconds to answer a call", [humanize(one.reason) for one in answered], series)


def _rulings_sheet(found: Figures) -> Sheet:
    amounts = numeric_columns("Rulings", "By discretion", "Late", "Overturned")
    rows = [
        [r.ruling, r.by, r.rulings, r.by_discretion, r.late, r.overturned] for r in found.rulings
    ]
    return Sheet("Rulings", [Column("Ruling", 2.4), Column("By", 2.6), *amounts], rows)


def _patterns_sheet(found: Figures) -> Sheet:
    amounts = numeric_columns("Count", "Out of", "At others' rate", "Others", "Out of")
    rows = [
        [one.who, one.what, one.count, one.out_of, one.expected, one.others, one.others_out_of]
        for one in found.patterns
    ]
    note = "These counts are unlikely by chance alone. They say where to look, and not why."
    return Sheet("What stands out", [Column("Who", 2.4), Column("What", 3), *amounts], rows, note)


def _unaudited_sheet(found: Figures, room: Room) -> Sheet:
    hands = Hand.objects.filter(pk__in=found.unaudited).select_related("table").order_by("pk")
    why = {True: "It is still running.", False: "It waits for the auditor."}
    rows = [
        [str(h.pk), h.table.name, h.started_at.astimezone(room.zone), why[h.status == Hand.RUNNING]]
        for h in hands
    ]
    columns = [Column("Hand"), Column("Table", 2), Column("Began", 2), Column("Why", 2)]
    more = found.room.pending - len(rows)
    return Sheet("Hands not audited", columns, rows, f"And {more:,} more." if more else "")
