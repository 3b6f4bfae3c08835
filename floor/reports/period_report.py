"""Builds the report of a shift, gaming day or other period, and the list of its hands."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import Prefetch
from django.db.models.fields.json import KT
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Money
from floor import periods
from floor.audit.audits import with_audit_status
from floor.audit.check_names import check_name
from floor.models import Person, Room
from floor.models.calls import REASONS
from floor.periods import Period
from floor.reports.approvals import approvals_sheet
from floor.reports.document import (
    Chart,
    Column,
    Document,
    Sheet,
    Verdict,
    humanize,
    numeric_columns,
)
from floor.reports.exclusions import alerts_sheet
from floor.reports.figures import Figures, Hands, compute_figures
from floor.reports.game_history import GameHistory
from floor.reports.period_document import period_document
from floor.reports.period_money import boxes_sheet, money_sheets
from tables.db.batches import in_batches
from tables.models import Hand, Table

_STATUSES = {
    "Clean": "clean",
    "Partial": "partial",
    "Exceptions": "exceptions",
    "Not audited": "pending",
}
MAX_HANDS_IN_A_REQUEST = 20_000
_BOXES_IN_THE_VERDICT = 3


def refuse_if_too_large(period: Period) -> None:
    """Refuse a period with too many hands to report on within one request."""
    if period.hands()[MAX_HANDS_IN_A_REQUEST:].exists():
        raise Unreadable(gettext("That is too many hands to wait for. Ask for it as a job"), "day")


def period_report(period: Period, on_progress: Callable[[], object] = lambda: None) -> Document:
    """Build the period's report, calling `on_progress` after each hand."""
    figures = compute_figures(period, on_progress)
    room = Room.current()
    sections = [
        *boxes_sheet(figures),
        *_hands_over_time(figures, room),
        _hands_sheet("Hands and pace, by table", "Table", [*figures.tables.values(), figures.room]),
        *money_sheets(period, figures, room),
        _hands_sheet("Dealers", "Dealer", [*figures.dealers.values(), figures.room]),
        _downs_sheet(figures),
        _exceptions_sheet(figures),
        *_calls_sections(figures),
        _rulings_sheet(figures),
        _patterns_sheet(figures),
        _unaudited_sheet(figures, room),
        *approvals_sheet(period),
        alerts_sheet(figures.exclusion_alerts, room),
        _licenses_sheet(figures, room),
    ]
    return period_document("report", period, sections)._replace(verdict=_verdict(figures))


def list_of_hands(period: Period, on_progress: Callable[[], object]) -> Document:
    """Build a sheet with a row for each hand. Rows are generated lazily, so read it only once."""
    room = Room.current()
    usernames = dict(Person.objects.values_list("pk", "username"))
    tables, games = Prefetch("table", Table.objects.defer("present")), GameHistory()

    def row(hand: Any) -> list[object]:
        on_progress()
        times = [at and at.astimezone(room.zone) for at in (hand.started_at, hand.ended_at)]
        dealers = " ".join(usernames.get(dealer.person, "") for dealer in hand.dealers.all())
        players = "; ".join(seat.player or seat.stay for seat in hand.seats.all())
        about = [hand.table.name, hand.game, hand.status, hand.recording, hand.audit]
        return [
            hand.pk,
            hand.number,
            *about,
            *times,
            dealers,
            players,
            *map(Money, (hand.due, int(hand.dropped or 0))),
            games.at(hand.table_id, hand.started_at),
        ]

    hands = (
        with_audit_status(period.hands())
        .annotate(dropped=KT("result__house"))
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
        Column("Game name", 2),
    ]
    return period_document("hands", period, [Sheet("Hands", columns, map(row, in_batches(hands)))])


def _verdict(figures: Figures) -> Verdict:
    hands = figures.room
    meaning = (
        f"Hands: {hands.clean:,} clean, {hands.partial:,} partial, "
        f"{hands.exceptions:,} with exceptions, {hands.pending:,} not audited."
    )
    off = [box for box in figures.boxes if box.over or box.earlier]
    uncounted = [box for box in figures.boxes if box.counted is None and not box.earlier]
    meaning += "".join(f" {box.sentence}" for box in off[:_BOXES_IN_THE_VERDICT])
    if more := len(off[_BOXES_IN_THE_VERDICT:]):
        meaning += f" Other boxes that are off or recounted: {more}."
    if uncounted:
        should_hold = Money(sum(box.recorded for box in uncounted))
        meaning += f" Boxes not counted: {len(uncounted)}, which should hold {should_hold}."
    tables = figures.collection.values()
    if unexpected := sum(1 for totals in tables if totals.recorded != totals.expected):
        meaning += f" Tables whose recorded collection is not the expected: {unexpected}."
    if figures.owed:
        meaning += f" Players who owe or are owed money: {len(figures.owed)}."
    if alerts := figures.exclusion_alerts:
        meaning += f" Exclusion alerts: {len(alerts)}."
    if unlicensed := {down.dealer for down in figures.unlicensed}:
        meaning += f" Dealers who dealt with a lapsed license: {len(unlicensed)}."
    if figures.until > timezone.now():
        meaning += " The period is not over."
    if hands.exceptions or off or unexpected or unlicensed or any(not a.answer for a in alerts):
        return Verdict("Exceptions", meaning, "bad")
    if hands.pending:
        return Verdict("Not all audited", meaning, "warn")
    if uncounted:
        return Verdict("Not all counted", meaning, "warn")
    if figures.owed:
        return Verdict("Money is owed", meaning, "warn")
    if hands.hands:
        return Verdict("No exceptions", meaning, "good")
    return Verdict("No hands", meaning, "muted")


def _hands_over_time(figures: Figures, room: Room) -> Iterator[Chart]:
    """Yield a chart of hands by the hour, or by gaming day for a period over two days."""
    if not figures.room.hands:
        return
    starts = [figures.since + timedelta(hours=hour) for hour in range(len(figures.hours))]
    by_hour = len(starts) <= 49  # Two days can have 49 hours, when the clocks go back.
    labels = [
        f"{at.astimezone(room.zone):%H:%M}" if by_hour else f"{periods.day_of(at, room):%m-%d}"
        for at in starts
    ]
    # Each bar is the list of the hours that it covers.
    hours = range(len(starts))
    if by_hour:
        bars = [[hour] for hour in hours]
    else:
        bars = [list(day) for _, day in groupby(hours, key=lambda hour: labels[hour])]
    series = {
        name: [sum(getattr(figures.hours[hour], key) for hour in bar) for bar in bars]
        for name, key in _STATUSES.items()
    }
    title = "Hands by the hour" if by_hour else "Hands by gaming day"
    yield Chart(title, [labels[bar[0]] for bar in bars], series)


def _hands_sheet(title: str, who: str, tallies: Iterable[Hands]) -> Sheet:
    columns = [Column(who, 3), *numeric_columns("Hands", "Hands/hr", *_STATUSES, "Misdeal or void")]
    rows = [
        [
            tally.name,
            tally.hands,
            tally.pace,
            *(getattr(tally, key) for key in _STATUSES.values()),
            tally.called_off,
        ]
        for tally in tallies
    ]
    note = (
        "The pace leaves out gaps of half an hour or more. A partial hand's play was not recorded."
    )
    if who == "Dealer":
        note = "A hand counts for the dealer who began it."
    return Sheet(title, columns, rows, note, has_total=True)


def _downs_sheet(figures: Figures) -> Sheet:
    amounts = numeric_columns(
        "Downs", "Minutes dealing", "Minutes clocked", "Hands", "Hands/hr", "Tournament downs"
    )
    rows = []
    for person, work in figures.work.items():
        dealt = figures.dealers.get(person, Hands())
        rows.append(
            [
                work.name,
                work.downs,
                work.minutes_dealing,
                work.minutes_clocked,
                dealt.hands,
                dealt.pace,
                work.tournament_downs,
            ]
        )
    return Sheet("Downs", [Column("Dealer", 3), *amounts], rows)


def _licenses_sheet(figures: Figures, room: Room) -> Sheet:
    columns = [Column("Dealer", 3), Column("License valid through", 2), Column("Table", 2)]
    rows = [
        [down.dealer, str(down.licence_expires), down.table, down.began_at.astimezone(room.zone)]
        for down in figures.unlicensed
    ]
    return Sheet("Lapsed licenses", [*columns, Column("Down began", 2)], rows)


def _exceptions_sheet(figures: Figures) -> Sheet:
    columns = [Column("Dealer", 3), Column("Check that failed", 3), *numeric_columns("Hands")]
    rows = [
        [failure.dealer, check_name(failure.check), failure.hands] for failure in figures.exceptions
    ]
    return Sheet("Exceptions, by dealer and kind", columns, rows)


def _calls_sections(figures: Figures) -> Iterator[Sheet | Chart]:
    amounts = numeric_columns("Calls", "Answered", "Escalated", "Median seconds", "Longest seconds")
    rows = [
        [
            _call_reason(calls.reason),
            calls.calls,
            calls.answered,
            calls.escalated,
            calls.median_seconds,
            calls.longest_seconds,
        ]
        for calls in figures.calls
    ]
    note = "The seconds are from the call until a floorperson claimed it."
    yield Sheet("Calls", [Column("Reason", 2.4), *amounts], rows, note, has_total=True)
    # The last row is the total, which gets no bar.
    if answered := [calls for calls in figures.calls[:-1] if calls.answered]:
        medians = [calls.median_seconds or 0 for calls in answered]
        beyond = [(calls.longest_seconds or 0) - (calls.median_seconds or 0) for calls in answered]
        series = {"Median": medians, "Up to the longest": beyond}
        yield Chart(
            "Seconds to answer a call", [_call_reason(calls.reason) for calls in answered], series
        )


def _call_reason(reason: str) -> str:
    """Return the label of a reason. The figures give the total and "no reason" in words."""
    return str(REASONS.get(reason) or humanize(reason))


def _rulings_sheet(figures: Figures) -> Sheet:
    amounts = numeric_columns("Rulings", "By discretion", "Late", "Overturned")
    rows = [
        [kind.ruling, kind.by, kind.rulings, kind.by_discretion, kind.late, kind.overturned]
        for kind in figures.rulings
    ]
    return Sheet("Rulings", [Column("Ruling", 2.4), Column("By", 2.6), *amounts], rows)


def _patterns_sheet(figures: Figures) -> Sheet:
    amounts = numeric_columns("Count", "Out of", "At others' rate", "Others", "Out of")
    rows = [
        [
            pattern.who,
            pattern.what.replace("favour", "favor"),  # the API keeps its spelling
            pattern.count,
            pattern.out_of,
            pattern.expected,
            pattern.others,
            pattern.others_out_of,
        ]
        for pattern in figures.patterns
    ]
    note = "These counts are unlikely by chance alone. They say where to look, and not why."
    return Sheet("What stands out", [Column("Who", 2.4), Column("What", 3), *amounts], rows, note)


def _unaudited_sheet(figures: Figures, room: Room) -> Sheet:
    hands = Hand.objects.filter(pk__in=figures.unaudited).select_related("table").order_by("pk")
    rows = [
        [
            str(hand.number),
            hand.table.name,
            hand.started_at.astimezone(room.zone),
            "It is still running." if hand.status == Hand.RUNNING else "It waits for the auditor.",
        ]
        for hand in hands
    ]
    columns = [Column("Hand"), Column("Table", 2), Column("Began", 2), Column("Why", 2)]
    more = figures.room.pending - len(rows)
    return Sheet("Hands not audited", columns, rows, f"And {more:,} more." if more else "")
