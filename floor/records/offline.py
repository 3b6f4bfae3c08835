"""Brings into the ledger the money that a tablet took offline, if the table has changed since.

The dealer dropped what was due at the time. Whatever of that the table could not record as a hand
or a charge becomes a slip, which the floor can cancel, and an exception.
"""

from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from dealing.commands import Command, SetStack
from dealing.fields import Unreadable, parse
from dealing.game import Drop
from dealing.games import GAMES
from dealing.phrases import Gain, Money, Phrase, comma_list, in_english
from floor.models import Slip, Visit
from floor.records import exceptions
from floor.records.saving import save_with_entry
from floor.records.slips import OFFLINE_TIME_CHARGE, mark_cancelled, was_charged
from tables.commands import AtSeat, MoveButton, Tip, Unapplied
from tables.entries import CHANGED, OPENED, Effect, parse_entry
from tables.history.writer import Applied, Writer
from tables.ledger.transfers import dropped
from tables.models import Entry, Table
from tables.policy.charges import half_hour_of
from tables.presenters.entries import name_of
from tables.refusals import ANOTHER_PLAYER
from tables.state.hand_log import HandLog
from tables.state.table_state import TableState

OFFLINE_DROP = "offline_drop"
_HANDS = ("next_hand", "start_hand")
_MAKE_A_DROP = (*_HANDS, "time_charge")
_REPORTED_IF_LOST = ("time_charge", "sit", "add_chips", "tip", "settle", "fill", "credit")
_CALL_OFF = ("undo_tap", "retract", "cancel_start", "void", "misdeal", "mark_misdeal")


class _Tap(msgspec.Struct):
    commands: list[dict[str, Any]]
    at: datetime | None = None
    table: int | None = None
    """The tablet was at this table, which may not be the one that it is at now."""


def check_same_player(writer: Writer, command: Command, at: datetime) -> None:
    """Refuse a tap for a player whose seat went to someone else while the tap was waiting."""
    if not isinstance(command, AtSeat | Tip | SetStack) or isinstance(command, MoveButton):
        return
    stay = writer.state.stays.get(command.seat)
    if stay and stay.id in writer.newcomers(at):
        then = _seated_at(writer.table.pk, at).filter(seat=command.seat)
        if then.exclude(account=stay.visit).exists():
            raise ANOTHER_PLAYER(seat=command.seat)


def check_applied(writer: Writer, applied: Applied) -> None:
    """Record the difference if a hand or a time charge cost more or less when it was tapped."""
    effect, at = applied.effect, applied.effect.happened_at
    if at is None or not (effect.began or effect.charged):
        return
    command = {"type": applied.command.type, "reduced": getattr(applied.command, "reduced", False)}
    players = len(effect.began.record["seats"]) if effect.began else len(writer.state.stays)
    then, seated_then = _table_at(writer.table.pk, at)
    was_due = _due(then, players + seated_then - len(writer.state.stays), command)
    is_due = _due(writer.state, players, command)
    if effect.charged:
        is_due = Drop(is_due.house // players * (players - len(writer.newcomers(at))))
    difference = Drop(was_due.house - is_due.house, was_due.promo - is_due.promo)
    if difference.house or difference.promo:
        why = str(Phrase("The table's players or fees changed while the tablet was offline."))
        slip = Slip(kind=OFFLINE_DROP, at=at, reason=why, hand_id=applied.hand)
        _record(writer, slip, writer.table.pk, then, difference, applied.entry)


def take_back(writer: Writer, hand: HandLog) -> None:
    """Cancel the slip of a hand that has been called off, since its whole drop goes back."""
    if person := writer.author.person:
        for slip in Slip.objects.filter(hand=hand.id, kind=OFFLINE_DROP, cancelled_by=None):
            mark_cancelled(writer, slip, f"Hand {hand.number} was called off.", person)


def record_unapplied(writer: Writer, unapplied: Unapplied, entry: int) -> None:
    """Record the drop of the taps that the table refused, and report any other chips in them."""
    taps = [tap for sent in unapplied.entries if (tap := _read(sent))]
    if unapplied.code == "undone" or not taps or taps[-1].commands[-1].get("type") in _CALL_OFF:
        return
    why = str(Phrase("The table refused what was tapped offline."))
    if unapplied.reason:
        why = in_english(Phrase("The table refused what was tapped offline:"), unapplied.reason)
    lost = []
    for tap in taps:
        for command in tap.commands:
            kind = command.get("type")
            if kind in _MAKE_A_DROP and _record_refused_drop(writer, tap, command, why, entry):
                continue
            if kind in _REPORTED_IF_LOST:
                lost.append(_in_words(command))
    if lost:
        missing = Phrase("These are in no total: {what}.", what=comma_list(lost))
        _report(writer, in_english(why, missing), entry)


def _record_refused_drop(
    writer: Writer, tap: _Tap, command: dict[str, Any], why: str, entry: int
) -> bool:
    """Make a slip for a refused hand or time charge, and return whether one was due."""
    at, table = writer.time_of_tap(tap.at), tap.table or writer.table.pk
    then, players = _table_at(table, at)
    if command["type"] in _HANDS:
        slip = Slip(kind=OFFLINE_DROP, at=at, reason=why)
        players -= sum(stay.sitting_out for stay in writer.state.stays.values())
    else:
        slip = Slip(kind=OFFLINE_TIME_CHARGE, at=half_hour_of(at), reason=why)
        if was_charged(table, slip.at):  # a second charge for a half hour may be the same money
            return False
    if (due := _due(then, players, command)).total:
        _record(writer, slip, table, then, due, entry)
    return bool(due.total)


def _in_words(command: dict[str, Any]) -> object:
    what, amount = name_of(command), command.get("amount") or command.get("stack")
    if not isinstance(amount, int):
        return what
    return Phrase("{what} ({amount})", what=what, amount=Money(amount))


def _read(sent: dict[str, Any]) -> _Tap | None:
    """Return a tap as a tablet stores it. The history keeps anything else, but cannot count it."""
    try:
        tap = parse(sent, _Tap)
    except Unreadable:
        return None
    is_known = tap.table is None or Table.objects.real().filter(pk=tap.table).exists()
    return tap if tap.commands and is_known and (tap.at is None or tap.at.tzinfo) else None


def _table_at(table: int, at: datetime) -> tuple[TableState, int]:
    """Return a table's settings at a moment, with no seats, and how many players it had then."""
    entries = Entry.objects.filter(table=table, kind__in=(OPENED, CHANGED)).order_by("number")
    opened, *changes = map(parse_entry, entries.values_list("text", flat=True))
    settings = TableState.from_first_entry(opened)
    for change in changes:
        if change.at <= at:
            settings.apply_entry(change)
    return settings, _seated_at(table, at).count()


def _seated_at(table: int, at: datetime) -> QuerySet[Visit]:
    return Visit.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=at), table=table, began_at__lte=at
    )


def _due(settings: TableState, players: int, command: dict[str, Any]) -> Drop:
    """Return what a tap takes from this many players, before any waiver."""
    fees, game = settings.effective_fees, GAMES[settings.game]
    if command["type"] == "time_charge":
        return Drop(fees.rate(players).amount * players if fees and fees.per == "half_hour" else 0)
    if fees is None:
        return Drop(game.collection(parse(settings.rules, game.rules_type)) * players)
    rate = fees.rate(players)
    payers = {"seat": players, "half_hour": 0}.get(fees.per, 1)
    return Drop((rate.modified if command.get("reduced") else rate.amount) * payers, rate.promo)


def _record(
    writer: Writer, slip: Slip, table: int, settings: TableState, drop: Drop, entry: int
) -> None:
    slip.amount, slip.waived, slip.by_id = drop.total, 0, writer.author.person
    posted = dropped(table, drop.house, drop.promo, settings.fund_percents())
    save_with_entry(writer, slip, effect=Effect(posted=posted))
    change = Phrase(
        "Slip {slip} changes what should be in the boxes by {amount}.",
        slip=slip.pk,
        amount=Gain(slip.amount),
    )
    _report(writer, in_english(slip.reason, change), entry)


def _report(writer: Writer, detail: str, entry: int) -> None:
    # One outage can bring many taps. They share an exception if they arrive in the same hour.
    exceptions.report(writer, f"offline:{writer.at:%Y-%m-%dT%H}", "offline_money", detail, [entry])
