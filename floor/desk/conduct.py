"""Offers and records the rulings on conduct: a warning, a time-out and an incident report."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from django.db.models import Q
from msgspec import Meta, Struct

from dealing.fields import Name, Unreadable, parse
from dealing.phrases import Phrase
from dealing.ui.ruling_options import Kind, Option
from dealing.ui.taps import Ask, Choice
from floor import refusals, table_commands
from floor.models import Call, Ruling, Visit
from floor.records.rulings import record_ruling
from tables.commands import Hold
from tables.history.writer import Writer

Action = Literal["warning", "time_out", "incident_report"]
ACTIONS = get_args(Action)

_TITLES = {
    "warning": Phrase("Warning"),
    "time_out": Phrase("Time-out"),
    "incident_report": Phrase("Incident report"),
}
_REASONS = (Phrase("Abusive language"), Phrase("Throwing cards"), Phrase("Delaying the game"))
_HOW_LONG = Ask(
    "choice",
    "minutes",
    Phrase("For how long?"),
    [Choice(Phrase("{minutes} min", minutes=n), {"minutes": n}) for n in (10, 20, 30, 60)],
)


class ConductRuling(Struct, forbid_unknown_fields=True):
    """The player is named by `stay`, because a seat may have a newcomer by then."""

    type: Action
    stay: Name | None = None
    minutes: Annotated[int, Meta(ge=1, le=240)] = 10


def options(call: Call) -> Iterator[tuple[Option, Visit | None]]:
    """Yield each ruling for each player who has been at the table since the call was made."""
    present = Q(ended_at=None) | Q(ended_at__gte=call.opened_at)
    visits = list(Visit.objects.filter(present, table=call.table_id).order_by("seat", "pk"))
    for action, title in _TITLES.items():
        option = Option(action, title, "conduct", refusals.CONDUCT, None, reasons=_REASONS)
        for visit in visits:
            if action != "time_out":
                yield option._replace(seat=visit.seat), visit
            elif visit.ended_at is None:
                yield option._replace(seat=visit.seat, asks=[_HOW_LONG]), visit
        if action == "incident_report":
            yield option, None


def facts(call: Call, command: dict[str, Any]) -> list[Phrase]:
    """Say who a ruling is about, and for how long they are dealt out."""
    return _facts(*_parse(call, command))


def rule(writer: Writer, call: Call, command: dict[str, Any], reason: str) -> Ruling:
    """Record the ruling, which belongs to the player and to no hand. A time-out holds the seat."""
    ruling, visit = _parse(call, command)
    if visit and ruling.type == "time_out":
        table_commands.apply(writer, Hold(visit.seat, ruling.minutes))
    return record_ruling(
        writer,
        call=call,
        hand=None,
        reason=reason,
        applied=None,
        action=ruling.type,
        kind=Kind(_TITLES[ruling.type], "conduct", refusals.CONDUCT),
        facts=[str(fact) for fact in _facts(ruling, visit)],
        visit=visit,
    )


def _parse(call: Call, command: dict[str, Any]) -> tuple[ConductRuling, Visit | None]:
    fields = {key: value for key, value in command.items() if key != "after"}
    try:
        ruling = parse(fields, ConductRuling)
    except Unreadable as error:
        raise error.within("command") from None
    visit = Visit.objects.filter(table=call.table_id, stay=ruling.stay or "").first()
    if visit is None and (ruling.stay or ruling.type != "incident_report"):
        raise Unreadable(Phrase("Must name a player of this table"), "command.stay")
    if visit and visit.ended_at and ruling.type == "time_out":
        raise refusals.PLAYER_HAS_GONE(seat=visit.seat)
    return ruling, visit


def _facts(ruling: ConductRuling, visit: Visit | None) -> list[Phrase]:
    if visit is None:
        return []
    who = Phrase("It is about the player in seat {seat}.", seat=visit.seat)
    if visit.name:
        who = Phrase("It is about {name}, in seat {seat}.", name=visit.name, seat=visit.seat)
    dealt_out = Phrase("They are dealt out for {minutes} min.", minutes=ruling.minutes)
    return [who, dealt_out] if ruling.type == "time_out" else [who]
