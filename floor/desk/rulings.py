"""Applies the floor's ruling on a call or a hand, and opens appeals against rulings."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dealing.commands import HELD, HOUSE, Adjust, Undo
from dealing.fields import Unreadable, parse
from dealing.phrases import Phrase
from floor import refusals
from floor.desk import calls, conduct, guided
from floor.models import Call, Ruling
from floor.records.calls import open_call, unsaved_call
from floor.records.rulings import MOVE_TAKEN_BACK, OVERTURN, PLAY_STANDS, record_ruling
from tables.command_request import CommandRequest, Envelope
from tables.commands import TABLE_COMMANDS, MoveButton
from tables.history.writer import Applied, Writer
from tables.policy.permissions import check_holds_table, check_may_rule
from tables.refusals import ForbiddenError

WITHOUT_A_COMMAND = (PLAY_STANDS, OVERTURN, MOVE_TAKEN_BACK)
NO_OTHER_MANAGER = Phrase("The room has no other manager to hear this appeal.")


class _RulingFields(Struct):
    """The fields that any command may have when it is sent as a ruling."""

    rule: str | None = None
    replaces_latest: bool = False


def rule_on(writer: Writer, call_id: int, *, reason: str, command: dict[str, Any]) -> int:
    """Apply and record a ruling, and resolve its call.

    `command` is one of the game's, `move_button`, `adjust` to release a held pot, a ruling on
    conduct, or of a type in `WITHOUT_A_COMMAND`.
    """
    call = calls.get_waiting(writer, call_id)
    calls.check_claimed(writer, call)
    _rule(writer, call, reason, command)
    return calls.close(writer, call, "ruled")


def rule_on_hand(writer: Writer, hand_id: int, *, reason: str, command: dict[str, Any]) -> int:
    """Rule on a hand for which nobody called the floor, and return the ruling's id."""
    call = unsaved_call(writer.table, "dispute", hand_id, writer.at)
    return _rule(writer, call, reason, command).pk


def _rule(writer: Writer, call: Call, reason: str, command: dict[str, Any]) -> Ruling:
    if command.get("type") in conduct.ACTIONS and not call.appeal_of:
        return conduct.rule(writer, call, command, reason)
    check_may_rule(writer.author, writer.log_of(call.hand_id) if call.hand_id else None)
    command = command | {"reason": reason}
    record = partial(
        record_ruling, writer, call=call, reason=reason, action=command.get("type", "")
    )
    if command.get("type") == guided.GUIDED:
        kind, facts, applied = guided.rule(writer, call, command)
        hand = applied.hand if applied else call.hand_id
        return record(hand=hand, applied=applied, kind=kind, facts=facts)
    applied, rule = apply(writer, call, command)
    overturns = command["type"] != PLAY_STANDS if call.appeal_of else None
    is_their_own = call.appeal_of and call.appeal_of.by_id == writer.author.floor
    facts = [str(NO_OTHER_MANAGER)] if is_their_own else []
    return record(hand=call.hand_id, applied=applied, rule=rule, overturns=overturns, facts=facts)


def apply(writer: Writer, call: Call, command: dict[str, Any]) -> tuple[Applied | None, str | None]:
    """Apply a ruling's command, if it has one. Return it, and the rule that the ruling cites."""
    kind, envelope = command.get("type"), parse(command, Envelope)
    ruling = parse(command, _RulingFields)
    command = {key: value for key, value in command.items() if key not in ruling.__struct_fields__}
    if kind in (PLAY_STANDS, MOVE_TAKEN_BACK) or (kind == OVERTURN and call.appeal_of_id):
        writer.check_not_stale(Envelope(after=envelope.after))
        default_rule = refusals.APPEALS if call.appeal_of_id else refusals.DISCRETION
        return None, ruling.rule or default_rule.id
    if call.hand_id is None:
        raise Unreadable("This call is about no hand, so play can only stand", "command")
    if "commands" in command:
        raise Unreadable("A ruling has one command", "command")
    try:
        if kind == "adjust":
            writer.check_not_stale(Envelope(after=envelope.after))
            return writer.adjust(call.hand_id, _parse_release(command)), ruling.rule
        (parsed,) = CommandRequest(command, envelope).parse_commands(writer.decider.game)
        in_this_hand = replace(envelope, hand=call.hand_id, fill_in=True)
        if ruling.replaces_latest:
            writer.apply(Undo(), in_this_hand, as_ruling=True)
        *_, applied = writer.apply(parsed, in_this_hand, as_ruling=True)
    except Unreadable as error:
        raise error.within("command") from None
    is_elsewhere = isinstance(applied.command, TABLE_COMMANDS) or applied.hand != call.hand_id
    if is_elsewhere and not isinstance(parsed, MoveButton):
        raise Unreadable("Must be a command of the call's hand", "command")
    return applied, ruling.rule


def _parse_release(command: dict[str, Any]) -> Adjust:
    """Parse an `adjust` that pays out a held pot, and forbid one that moves any other money."""
    amounts = command.get("amounts")
    if isinstance(amounts, dict) and HELD not in amounts:
        amounts = {HELD: -sum(parse(amounts, dict[str, int]).values()), **amounts}
    release = parse({"type": "adjust", "amounts": amounts, "reason": command["reason"]}, Adjust)
    if any(
        amount < 0 or account == HOUSE
        for account, amount in release.amounts.items()
        if account != HELD
    ):
        raise ForbiddenError(Phrase("A ruling only releases a held pot. Make an adjustment."))
    return release


def appeal(writer: Writer, ruling_id: int, *, reason: str) -> int:
    """Open an appeal, which is a call that only a manager may answer."""
    check_holds_table(writer.author, writer.state)
    ruling = Ruling.objects.get(pk=ruling_id)
    if ruling.overturns is not None:
        raise refusals.APPEAL_IS_FINAL()
    if ruling.appeals.exclude(status=Call.Status.CANCELLED).exists():
        raise refusals.ALREADY_APPEALED()
    return open_call(
        writer,
        reason="appeal",
        hand=ruling.hand_id,
        appeal_of=ruling,
        plea=reason,
        escalated_at=writer.at,
    )
