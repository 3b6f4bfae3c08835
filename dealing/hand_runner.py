"""One hand in play, whatever its game: commands in order, undo, retraction and flags."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from dealing.commands import (
    Adjust,
    AdjustScore,
    CancelStart,
    Command,
    FinishAsSummary,
    NextHand,
    Retract,
    Summary,
    Undo,
    Void,
)
from dealing.fields import serialize
from dealing.findings import Violation
from dealing.game import ENDED, AnyGame, Offer, Standings, State
from dealing.games import GAMES
from dealing.hand_record import Record
from dealing.money import adjustments
from dealing.refusals import (
    ADJUSTED,
    HAND_OVER,
    HAND_RUNNING,
    HAND_UNDER_WAY,
    NOT_THAT_MANY,
    NOTHING_TO_RETRACT,
    NOTHING_TO_UNDO,
    Refusal,
)

CommandT = TypeVar("CommandT", bound=Command)

_NOT_THE_GAMES_ALONE = frozenset((Undo, Retract, Adjust, CancelStart, NextHand))
_LONGEST_LEAP = 200  # so that a long record is not copied anew for every leap
_UNDO, _ENDINGS = Offer(Undo()), (Offer(Void()), Offer(FinishAsSummary()))


class Step(msgspec.Struct, frozen=True):
    """A state and how it came about. Steps share what they can, so undo only looks back."""

    state: State
    command: Command
    index: int
    earlier: "Step | LeaptSteps | None"

    @property
    def before(self) -> "Step | None":
        earlier = self.earlier
        return earlier.latest if isinstance(earlier, LeaptSteps) else earlier


class LeaptSteps(msgspec.Struct, dict=True):
    """The steps of a run of commands, worked out only if somebody looks back at them."""

    game: AnyGame
    start: Step
    first_index: int
    commands: Sequence[Command]

    @cached_property
    def latest(self) -> Step:
        step = self.start
        for index, command in enumerate(self.commands, self.first_index):
            step = Step(self.game.apply(step.state, command), command, index, step)
        return step


class HandRunner:
    def __init__(self, record: Record) -> None:
        """The hand as it starts, before any of the record's commands."""
        self.game = GAMES[record.game]
        self.step = Step(self.game.start(record.rules, record.in_button_order), Command(), -1, None)
        self.rules = record.rules
        self.count = 0
        self.refused: list[tuple[int, Refusal]] = []

    @classmethod
    def from_record(cls, record: Record) -> "HandRunner":
        """The hand after all of the record's commands."""
        runner, commands = cls(record), record.commands
        last = len(commands) - 1  # it keeps a step of its own, since a screen tells what it did
        while runner.count <= last:
            runner._leap(commands[runner.count : min(last, runner.count + _LONGEST_LEAP)])
            runner.try_apply(commands[runner.count])
        return runner

    @property
    def state(self) -> State:
        return self.step.state

    @property
    def has_ended(self) -> bool:
        return self.step.state.phase in ENDED

    @property
    def standings(self) -> Standings | None:
        return self.game.standings(self.step.state)

    def copy(self) -> "HandRunner":
        """To try things on. States never change, so the two share them."""
        other = HandRunner.__new__(HandRunner)
        other.game, other.rules, other.step = self.game, self.rules, self.step
        other.count, other.refused = self.count, [*self.refused]
        return other

    def expand(self, command: Command) -> list[Command]:
        """With the commands that need no tap of their own before it."""
        is_the_games = isinstance(command, self.game.commands)
        return self.game.expand(self.state, command) if is_the_games else [command]

    def apply(self, command: Command) -> None:
        """Take the command, or raise `Refusal` and change nothing."""
        self.step = self._after(command)
        self.count += 1

    def try_apply(self, command: Command) -> Refusal | None:
        """Take the command, or note its refusal and go on."""
        try:
            self.step = self._after(command)
        except Refusal as refusal:
            self.refused.append((self.count, refusal.with_traceback(None)))
            return refusal
        finally:
            self.count += 1
        return None

    def refusal_for(self, command: Command) -> Refusal | None:
        try:
            self._after(command)
        except Refusal as refusal:
            return refusal
        return None

    def allows(self, command: Command) -> bool:
        return self.refusal_for(command) is None

    def offers(self) -> list[Offer]:
        offers = [*self.game.offers(self.state)]
        if self.has_ended:
            return offers
        return [*offers, *([_UNDO] if self.step.earlier else []), *_ENDINGS]

    def would_take_back(self, command: Command) -> set[int]:
        """The indexes of the standing commands that would no longer stand after this one."""
        if not isinstance(command, Undo | Retract) or not self.allows(command):
            return set()
        after = self.copy()
        after.apply(command)
        return {step.index for step in self.standing()} - {step.index for step in after.standing()}

    def standing(self) -> Iterator[Step]:
        """The steps that have not been taken back, latest first."""
        step = self.step
        while (before := step.before) is not None:
            yield step
            step = before

    def result(self) -> dict[str, Any]:
        state, ended = self.step.state, self._since_the_end()
        keys = self.game.result(ended[-1].state if ended else state)
        result = {"phase": state.phase, "to_act": state.to_act, **keys}
        if ended and isinstance(summary := ended[-1].command, Summary):
            result["summary"] = {"winner": summary.winner, "pot": summary.pot}
        if ended and (len(ended) > 1 or isinstance(ended[0].command, AdjustScore)):
            result |= self._corrections(ended)
        result["flags"] = [refusal_json(*flag) for flag in self.flags()] if state.flags else []
        return result

    def flags(self) -> list[tuple[int, Refusal]]:
        if not self.state.flags:
            return []
        # A flag may fall on an earlier command than the one that brought the fault to light.
        indexes: dict[int, int] = {}
        flags: list[tuple[int, Refusal]] = []
        for step in reversed(list(self.standing())):
            indexes[id(step.command)] = step.index
            new = step.state.flags[len(flags) :]
            flags += [(indexes[id(flag.command)], flag.refusal) for flag in new]
        return sorted(flags, key=lambda flag: flag[0])

    def broken(self, commands: Sequence[Command], entries: Sequence[int]) -> list[Violation]:
        """What was flagged or refused of these commands, whose entries have those numbers."""
        return [
            Violation(entries[index], commands[index].type, why.code, why.rule.id, str(why))
            for index, why in (*self.flags(), *self.refused)
        ]

    def _leap(self, commands: Sequence[Command]) -> None:
        """Take as many of these as the game can without the states between."""
        state, taken = self.game.leap(self.step.state, commands)
        if taken:
            leapt = LeaptSteps(self.game, self.step, self.count, commands[: taken - 1])
            self.count += taken
            self.step = Step(state, commands[taken - 1], self.count - 1, leapt)

    def _after(self, command: Command) -> Step:
        step = self.step
        if type(command) not in _NOT_THE_GAMES_ALONE:
            return Step(self.game.apply(step.state, command), command, self.count, step)
        match command:
            case Undo(count=count):
                return self._undone(count)
            case Retract():
                return self._retracted(command)
            case Adjust():
                adjustments.check(command, self.result(), self.game.chip(self.rules))
                state = step.state
            case CancelStart():
                if self.count > len(self.refused) and not self.has_ended:
                    raise HAND_UNDER_WAY()
                state = self.game.apply(step.state, Void())
            case _:
                if step.before is not None:
                    raise HAND_OVER() if self.has_ended else HAND_RUNNING()
                state = self.game.apply(step.state, command)
        return Step(state, command, self.count, step)

    def _undone(self, count: int) -> Step:
        if self.has_ended:
            raise HAND_OVER()
        step = self.step
        for done in range(count):
            if step.before is None:
                raise NOT_THAT_MANY(count=done) if done else NOTHING_TO_UNDO()
            step = step.before
        return step

    def _since_the_end(self) -> list[Step]:
        """The steps back to the one that ended the hand, latest first."""
        ended, step = [], self.step
        while step.state.phase in ENDED and (before := step.before) is not None:
            ended.append(step)
            step = before
        return ended

    def _corrections(self, ended: list[Step]) -> dict[str, Any]:
        """The result keys for what the floor has changed at the end, or since."""
        keys = {}
        if _commands(ended, AdjustScore):
            keys["rescored"] = serialize(self.standings)
        if adjusted := _commands(ended, Adjust):
            keys["adjusted"] = adjustments.totals(adjusted)
        return keys

    def _retracted(self, command: Command) -> Step:
        ended = self._since_the_end()
        if _commands(ended, Adjust):
            raise ADJUSTED()
        ending = ended[-1] if ended else None
        if ending is None or ending.before is None or not ending.command.retractable:
            raise NOTHING_TO_RETRACT()
        step = ending.before
        if isinstance(ending.command, NextHand):  # a hand that was never played
            return Step(self.game.apply(step.state, Void()), command, self.count, step)
        since = [later for later in self.standing() if later.index > ending.index]
        for later in reversed(since):
            try:
                state = self.game.apply(step.state, later.command)
            except Refusal:
                continue  # it made sense only after the end
            step = Step(state, later.command, later.index, step)
        return step


def _commands(steps: list[Step], kind: type[CommandT]) -> list[CommandT]:
    return [step.command for step in steps if isinstance(step.command, kind)]


def refusal_json(index: int, refusal: Refusal) -> dict[str, Any]:
    """An entry of `refused` or `flags`."""
    return {"index": index, "code": refusal.code, "rule": refusal.rule.id, "detail": str(refusal)}
