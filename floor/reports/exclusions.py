"""Lists the alerts of the exclusion list, for the console and for reports."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any, Literal

from django.utils import translation
from msgspec import Struct

from floor.models import ExclusionAlert, Room
from floor.reports.document import Column, MultilineText, Sheet, StyledText


class ExcludedPlayer(Struct):
    id: int
    name: str
    number: str | None
    born: date | None


class AlertLine(Struct):
    """Somebody who was refused a `list`, a `seat` or a `jackpot`, or who is `waiting` or `seated`.

    They gave the `name`, and are or may be one of `matches`. Alerts with the same `subject` are
    about the same person.
    """

    id: int
    kind: Literal["list", "seat", "jackpot", "waiting", "seated"]
    label: str
    at: datetime
    by: str | None
    name: str
    subject: int | str
    table_name: str | None
    seat: int | None
    certain: bool
    matches: list[ExcludedPlayer]
    answer: Literal["somebody_else", "dealt_with"] | None
    answered_by: str | None
    note: str


def alert_lines(alerts: Iterable[Any]) -> list[AlertLine]:
    """Describe alerts that were loaded by `alerts.with_details`, in the active language."""
    return [
        AlertLine(
            id=alert.pk,
            kind=alert.kind,
            label=alert.get_kind_display(),
            at=alert.at,
            by=alert.by and alert.by.name,
            name=alert.name,
            subject=alert.subject,
            table_name=alert.table and alert.table.name,
            seat=alert.seat,
            certain=alert.is_certain,
            matches=[ExcludedPlayer(p.pk, p.name, p.number, p.born) for p in alert.matches.all()],
            answer=alert.answer or None,
            answered_by=alert.answered_by and alert.answered_by.name,
            note=alert.note,
        )
        for alert in alerts
    ]


@translation.override("en")
def alerts_sheet(lines: Sequence[AlertLine], room: Room) -> Sheet:
    columns = [Column("Time", 1.6), Column("Name given", 1.8), Column("What", 2.4)]
    columns += [Column("Excluded player", 2.4), Column("The floor's answer", 2.4)]
    rows = [
        [line.at.astimezone(room.zone), line.name, _what(line), _matches(line), _answer(line)]
        for line in lines
    ]
    return Sheet("Exclusion alerts", columns, rows)


def _what(line: AlertLine) -> MultilineText:
    where = line.table_name and f"{line.table_name}, seat {line.seat}"
    return _with_notes(str(ExclusionAlert.Kind(line.kind).label), where, line.by)


def _matches(line: AlertLine) -> MultilineText:
    names = (f"{one.name} ({one.number})" if one.number else one.name for one in line.matches)
    return _with_notes("; ".join(names), None if line.certain else "A near match")


def _answer(line: AlertLine) -> object:
    if not line.answer:
        return StyledText("Not answered", "bad")
    return _with_notes(str(ExclusionAlert.Answer(line.answer).label), line.note, line.answered_by)


def _with_notes(text: str, *notes: str | None) -> MultilineText:
    return MultilineText([StyledText(text), *(StyledText(note, "muted") for note in notes if note)])
