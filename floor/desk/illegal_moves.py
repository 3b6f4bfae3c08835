"""Offers the rulings on a player's illegal move: take it back, or let it stand as played."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from dealing.commands import Command, PlayerMove, Retract, Undo
from dealing.fields import Unreadable, parse
from dealing.hand_record import command_union
from dealing.hand_runner import HandRunner, Step
from dealing.phrases import Phrase
from dealing.refusals import Refusal, Rule
from dealing.ui.ruling_options import Option
from floor.records.rulings import MOVE_TAKEN_BACK
from tables.entries import COMMAND, RULING, EntryContent
from tables.state.hand_log import HandLog

_STAND = Phrase("Let it stand as played")
_TAKE_BACK = Phrase("Take the move back")


def options(
    runner: HandRunner, contents: Sequence[EntryContent], called_at: int
) -> Iterator[Option]:
    """Yield the options for a call. `called_at` is the number of the call's entry."""
    until_then = [content for content in contents if content.number < called_at]
    if move := _last_refused_move(runner, until_then):
        runner_at_call = HandRunner.from_record(HandLog.from_entries(until_then).record())
        if refusal := runner_at_call.refusal_for(move):
            found = [*_refused_move_options(runner_at_call, move, refusal)]
            # Once the table has played on, the move can only be taken back.
            yield from found if runner_at_call.count == runner.count else found[:1]
            return
    yield from _recorded_move_options(runner)


def _last_refused_move(runner: HandRunner, contents: Sequence[EntryContent]) -> PlayerMove | None:
    """Return the refused move that the tablet stored as `unapplied` just before the call."""
    last = next((one for one in reversed(contents) if one.kind in (COMMAND, RULING)), None)
    if last and last.body.get("type") == "unapplied":
        with suppress(LookupError, TypeError, Unreadable):
            command = parse(last.body["entries"][0]["commands"][0], command_union(runner.game))
            return command if isinstance(command, PlayerMove) else None
    return None


def _refused_move_options(
    runner: HandRunner, move: PlayerMove, refusal: Refusal
) -> Iterator[Option]:
    facts = [refusal.sentence]
    overridden = replace(move, override=True)
    after = runner.copy()
    can_stand = not after.try_apply(overridden)
    if can_stand:
        facts.insert(0, _narrate(runner, after.step))
    yield Option(MOVE_TAKEN_BACK, _TAKE_BACK, "illegal_move", refusal.rule, None, facts)
    if can_stand:
        yield Option("let_stand", _STAND, "illegal_move", refusal.rule, overridden, facts)


def _recorded_move_options(runner: HandRunner) -> Iterator[Option]:
    steps, flags = list(runner.standing()), dict(runner.flags())
    moves = [step for step in steps if isinstance(step.command, PlayerMove)]
    if not moves:
        return
    illegal = next((step for step in moves if step.index in flags), None)
    if illegal:
        flag = flags[illegal.index]
        facts = [_narrate(runner, illegal), flag.sentence]
        yield Option("let_stand", _STAND, "illegal_move", flag.rule, None, facts)
        yield from _take_back_option(
            runner, illegal, "take_back_illegal", _TAKE_BACK, flag.rule, facts
        )
    if moves[0] is not illegal:
        label = Phrase("Take the last move back")
        rule = runner.game.ruling_kind(moves[0].command).rule
        yield from _take_back_option(
            runner, moves[0], "take_back", label, rule, [_narrate(runner, moves[0])]
        )


def _take_back_option(
    runner: HandRunner, move: Step, name: str, label: Phrase, rule: Rule, facts: list[Phrase]
) -> Iterator[Option]:
    since = sum(step.index > move.index for step in runner.standing())
    command: Command = Retract() if runner.has_ended else Undo(since + 1)
    if move.index in runner.would_take_back(command):
        if since and not runner.has_ended:
            more = Phrase("Commands since then, taken back with it: {count}.", count=since)
            facts = [*facts, more]
        yield Option(name, label, "illegal_move", rule, command, facts)


def _narrate(runner: HandRunner, step: Step) -> Phrase:
    assert step.before is not None
    return runner.game.narrate(step.before.state, step.command, step.state)
