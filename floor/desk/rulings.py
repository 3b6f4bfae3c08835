"""A ruling is recorded with its effect: who, why, which rule, and which version of it."""

from collections.abc import Sequence
from typing import Any

from django.utils import translation

from dealing.commands import HELD, HOUSE, Adjust, Retract, Undo
from dealing.fields import Unreadable, parse
from dealing.game import State
from dealing.games import GAMES
from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase
from dealing.refusals import ENDED_HANDS, HELD_POTS, TAKING_BACK
from dealing.ui.ruling_options import Kind
from floor import refusals
from floor.desk import calls, guided
from floor.desk.illegal_moves import MOVE_TAKEN_BACK
from floor.models import Call, Person, Ruling
from floor.records.saving import save_with_entry
from floor.rule_book import RuleBook
from tables.commands import TABLE_COMMANDS, Envelope
from tables.history.writer import Applied, Writer
from tables.policy.permissions import check_holds_table, check_may_rule
from tables.refusals import ForbiddenError

PLAY_STANDS, OVERTURN = "play_stands", "overturn"
WITHOUT_A_COMMAND = (PLAY_STANDS, OVERTURN, MOVE_TAKEN_BACK)


def rule_on(writer: Writer, call_id: int, *, reason: str, command: dict[str, Any]) -> int:
    """`command` is a game's, `adjust` to release a held pot, or one `WITHOUT_A_COMMAND`."""
    call = calls.waiting(writer, call_id)
    calls.check_claimed(writer, call)
    check_may_rule(writer.author, writer.log_of(call.hand_id) if call.hand_id else None)
    command, how = command | {"reason": reason}, dict[str, Any](call=call, reason=reason)
    if command.get("type") == guided.GUIDED:
        kind, facts, taken = guided.rule(writer, call, command)
        hand = taken.hand if taken else call.hand_id
        record(writer, hand=hand, taken=taken, kind=kind, facts=facts, action=guided.GUIDED, **how)
    else:
        taken, cited = apply(writer, call, command)
        how["overturns"] = command["type"] != PLAY_STANDS if call.appeal_of_id else None
        record(writer, hand=call.hand_id, taken=taken, rule=cited, action=command["type"], **how)
    call.status, call.closed_at = Call.Status.RESOLVED, writer.at
    return save_with_entry(writer, call, "ruled")


def apply(writer: Writer, call: Call, command: dict[str, Any]) -> tuple[Applied | None, str | None]:
    """The effect of a ruling, and the rule that it names if it has none."""
    kind, envelope = command.get("type"), parse(command, Envelope)
    if kind in (PLAY_STANDS, MOVE_TAKEN_BACK) or (kind == OVERTURN and call.appeal_of_id):
        writer.check_not_stale(Envelope(after=envelope.after))
        usual = refusals.APPEALS if call.appeal_of_id else refusals.DISCRETION
        return None, str(command.get("rule", usual.id))
    if call.hand_id is None:
        raise Unreadable("This call is about no hand, so play can only stand", "command")
    if "commands" in command:
        raise Unreadable("A ruling has one command", "command")
    try:
        if kind == "adjust":
            writer.check_not_stale(Envelope(after=envelope.after))
            return writer.adjust(call.hand_id, _release(command)), None
        *_, taken = writer.take(command | {"hand": call.hand_id, "fill_in": True}, as_ruling=True)
    except Unreadable as error:
        raise error.within("command") from None
    if isinstance(taken.command, TABLE_COMMANDS) or taken.hand != call.hand_id:
        raise Unreadable("Must be a command of the call's hand", "command")
    return taken, None


def _release(command: dict[str, Any]) -> Adjust:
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
    """It is a call that only a manager may answer."""
    check_holds_table(writer.author, writer.state)
    ruling = Ruling.objects.get(pk=ruling_id)
    if ruling.overturns is not None:
        raise refusals.APPEAL_IS_FINAL()
    if ruling.appeals.exclude(status=Call.Status.CANCELLED).exists():
        raise refusals.ALREADY_APPEALED()
    more = {"appeal_of": ruling, "plea": reason, "escalated_at": writer.at}
    return calls.open_call(writer, reason="appeal", hand=ruling.hand_id, **more)


def record(
    writer: Writer,
    *,
    hand: int | None,
    reason: str,
    taken: Applied | None,
    call: Call | None = None,
    rule: str | None = None,
    overturns: bool | None = None,
    late: bool = False,
    action: str = PLAY_STANDS,
    kind: Kind | None = None,
    facts: Sequence[str] = (),
) -> Ruling:
    game = GAMES[writer.log_of(hand).setup["game"]] if hand and not kind else writer.decider.game
    title, topic, cited = kind or _kind(writer, taken, action)
    with translation.override("en"):
        citation = RuleBook(game.name).cite(rule or cited.id)
    state = taken.before if taken else None
    if hand and not (taken or kind):
        state = HandRunner.from_record(writer.log_of(hand).record()).state
    by = Person.objects.get(pk=writer.author.floor or 0)
    ruling = Ruling(
        hand_id=hand,
        call=call,
        by=by,
        roles=by.roles,
        at=writer.at,
        action=taken.command.type if taken else action,
        title=title.render(),
        command_entry=taken.entry if taken else None,
        reason=reason,
        rule=citation.id,
        rule_version=citation.version,
        rule_text=f"{citation.text} {citation.house}".strip(),
        topic=call.reason if call and call.reason not in ("", "dispute") else topic,
        situation=situation(game.name, None if kind else state),
        facts=list(facts),
        discretion=bool(taken and taken.was_flagged),
        late=call.late if call else late,
        favours=taken.command.favored_seats if taken else [],
        overturns=overturns,
    )
    save_with_entry(writer, ruling)
    return ruling


def situation(game: str, state: State | None) -> str:
    """What a ruling is filed under, and found by as a precedent."""
    return f"{game}: {GAMES[game].situation(state) if state else 'no cards'}"


def _kind(writer: Writer, taken: Applied | None, action: str) -> Kind:
    match taken and taken.command:
        case None if action == MOVE_TAKEN_BACK:
            return Kind(Phrase("Move taken back"), "illegal_move", refusals.DISCRETION)
        case None:
            return Kind(Phrase("Play stands"), "dispute", refusals.DISCRETION)
        case Undo() | Retract():
            return Kind(Phrase("Taken back"), "dispute", TAKING_BACK)
        case Adjust(amounts=amounts) if HELD in amounts:
            return Kind(Phrase("Pot released"), "dispute", HELD_POTS)
        case Adjust():
            return Kind(Phrase("Adjustment"), "chips", ENDED_HANDS)
        case command:
            return writer.decider.game.ruling_kind(command)
