"""Runs one hand of any game: applies its commands in order, with undo, retraction and flags.

The runner owns one private draft of the hand's state, which the game's handlers change in place.
A refused command may leave the draft half changed, so the runner then rebuilds it from the history.
Every state that the runner or a `Step` hands out is a copy that belongs to the caller.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import force_setattr, replace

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

# These depend on the hand's history, which a game does not see.
_HISTORY_COMMANDS = frozenset((Undo, Retract, Adjust, CancelStart, NextHand))
_UNDO = Offer(Undo())
_ENDINGS = (Offer(Void()), Offer(FinishAsSummary()))


class Step(msgspec.Struct, frozen=True, eq=False):
    """A command that was applied, linked to the step before it. Runners share their steps."""

    command: Command
    index: int
    """This is the command's position in the hand's record, or -1 for the start of the hand."""
    phase: str
    """The command left the hand in this phase."""
    before: "Step | None"
    _game: AnyGame
    _snapshot: State | None = None

    @property
    def state(self) -> State:
        """Return a copy of the state after this step.

        Most states are never asked for, so they are replayed on demand from the latest snapshot.
        Each replayed step keeps a snapshot, so that no step is replayed twice.
        """
        step, missing = self, []
        while (state := step._snapshot) is None:
            assert step.before is not None
            missing.append(step)
            step = step.before
        for step in reversed(missing):
            state = self._game.state_after(state, step.command)
            force_setattr(step, "_snapshot", state)
        return state.copy()


class HandRunner:
    """Holds one hand: its current state, the commands that stand, and those that were refused."""

    def __init__(self, record: Record) -> None:
        """Start the hand, and apply none of the record's commands."""
        self.game = GAMES[record.game]
        self.rules = record.rules
        self._draft: State = self.game.start(record.rules, record.in_button_order, record.pot_fee)
        self.step = Step(Command(), -1, self._draft.phase, None, self.game, self._draft.copy())
        self.count = 0
        self.refused: list[tuple[int, Refusal]] = []

    @classmethod
    def from_record(cls, record: Record) -> "HandRunner":
        """Return a runner that has tried all of the record's commands."""
        runner = cls(record)
        for command in record.commands:
            try:
                runner.apply(command)
            except Refusal as refusal:
                runner._record_refusal(refusal)
        return runner

    @property
    def state(self) -> State:
        """Return a copy of the current state."""
        return self._draft.copy()

    @property
    def has_ended(self) -> bool:
        return self._draft.phase in ENDED

    @property
    def standings(self) -> Standings | None:
        return self.game.standings(self._draft)

    @property
    def start_before_pick_up(self) -> Step | None:
        """The hand's start, if nothing stands but the command with which its log began."""
        start = self.step.before
        return start if start and not start.before and self.step.command.begins_the_log else None

    def copy(self) -> "HandRunner":
        """Return an independent runner at the same point of the hand."""
        other = HandRunner.__new__(HandRunner)
        other.game, other.rules, other.step = self.game, self.rules, self.step
        other._draft, other.count, other.refused = self.state, self.count, [*self.refused]
        return other

    def without_hidden_cards(self) -> "HandRunner | None":
        """Return a copy that knows only what the table can see, or None if this one does."""
        if (state := self.game.without_hidden_cards(self._draft)) is None:
            return None
        other = self.copy()
        other._draft, other.step = state, replace(self.step, _snapshot=state.copy())
        return other

    def expand(self, command: Command) -> list[Command]:
        """Return the commands that a tap implies, such as down cards, and then its own command."""
        is_game_command = isinstance(command, self.game.commands)
        return self.game.expand(self._draft, command) if is_game_command else [command]

    def apply(self, command: Command) -> None:
        """Apply the command, or raise `Refusal` and change nothing."""
        if type(command) in _HISTORY_COMMANDS:
            self.step = self._step_after_history_command(command)
            self._draft = self.step.state
        else:
            try:
                self.game.apply(self._draft, command)
            except Refusal:
                self._draft = self.step.state
                raise
            self.step = Step(command, self.count, self._draft.phase, self.step, self.game)
        self.count += 1

    def try_apply(self, command: Command) -> Refusal | None:
        """Apply the command. If it is refused, add the refusal to `refused` and return it."""
        try:
            self.apply(command)
        except Refusal as refusal:
            self._record_refusal(refusal)
            return refusal
        return None

    def refusal_for(self, command: Command) -> Refusal | None:
        """Return the refusal that the command would get, if any, and change nothing."""
        try:
            if type(command) in _HISTORY_COMMANDS:
                self._step_after_history_command(command)
            else:
                self.game.state_after(self._draft, command)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None

    def allows(self, command: Command) -> bool:
        return self.refusal_for(command) is None

    def offers(self) -> list[Offer]:
        """Return the commands that may come next."""
        offers = [*self.game.offers(self._draft)]
        if self.has_ended:
            return offers
        if self.step.before:
            offers.append(_UNDO)
        return [*offers, *_ENDINGS]

    def would_take_back(self, command: Command) -> set[int]:
        """Return the indexes of the standing commands that this command would take back."""
        if not isinstance(command, Undo | Retract) or (after := self.copy()).try_apply(command):
            return set()
        return {step.index for step in self.standing()} - {step.index for step in after.standing()}

    def standing(self) -> Iterator[Step]:
        """Yield the steps that have not been taken back, latest first."""
        step = self.step
        while step.before is not None:
            yield step
            step = step.before

    def result(self) -> dict[str, Any]:
        """Return the hand's result as JSON data. Later adjustments get keys of their own."""
        state, ended = self._draft, self._steps_since_the_end()
        keys = self.game.result(ended[-1].state if len(ended) > 1 else state)
        result = {"phase": state.phase, "to_act": state.to_act, **keys}
        if ended:
            result |= _ending_keys(ended[-1].command)
        if ended and (len(ended) > 1 or isinstance(ended[0].command, AdjustScore)):
            result |= self._adjustment_keys(ended)
        result["flags"] = [refusal_json(*flag) for flag in self.flags()] if state.flags else []
        return result

    def result_now(self) -> dict[str, Any]:
        """Return the result with the scores and the winner as later adjustments have left them."""
        result = self.result()
        return result | self.game.result(self._draft) if "rescored" in result else result

    def flags(self) -> list[tuple[int, Refusal]]:
        """Return each rule that a standing command broke, with that command's index."""
        if not self._draft.flags:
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
        """Return the flags and refusals for an audit. `entries` numbers the hand's `commands`."""
        return [
            Violation(entries[index], commands[index].type, why.code, why.rule.id, str(why))
            for index, why in (*self.flags(), *self.refused)
        ]

    def _record_refusal(self, refusal: Refusal) -> None:
        # The traceback would keep the refused draft and its callers' frames alive.
        self.refused.append((self.count, refusal.with_traceback(None)))
        self.count += 1

    def _step_after_history_command(self, command: Command) -> Step:
        match command:
            case Undo(count=count):
                return self._step_after_undo(count)
            case Retract():
                return self._step_after_retract(command)
            case Adjust():
                adjustments.check(command, self.result(), self.game.chip(self.rules))
                state = self.state
            case CancelStart() if start := self.start_before_pick_up:
                state = self.game.state_after(start.state, Void())
                return Step(command, self.count, state.phase, start, self.game, state)
            case CancelStart():
                if self.count > len(self.refused) and not self.has_ended:
                    raise HAND_UNDER_WAY()
                state = self.game.state_after(self._draft, Void())
            case _:  # `NextHand` records a whole hand, so it must be the hand's only command
                if self.step.before is not None:
                    raise HAND_OVER() if self.has_ended else HAND_RUNNING()
                state = self.game.state_after(self._draft, command)
        return Step(command, self.count, state.phase, self.step, self.game, state)

    def _step_after_undo(self, count: int) -> Step:
        if self.has_ended and not (count == 1 and self.step.command.undoable_after_the_end):
            raise HAND_OVER()
        step = self.step
        for done in range(count):
            if step.before is None:
                raise NOT_THAT_MANY(count=done) if done else NOTHING_TO_UNDO()
            step = step.before
        return step

    def _step_after_retract(self, command: Command) -> Step:
        """Take back the hand's ending, and apply the commands that came after it again."""
        ended = self._steps_since_the_end()
        if _commands_of_type(ended, Adjust):
            raise ADJUSTED()
        ending = ended[-1] if ended else None
        if ending is None or ending.before is None or not ending.command.retractable:
            raise NOTHING_TO_RETRACT()
        step = ending.before
        if isinstance(ending.command, NextHand):  # the hand was never played, so it is void
            state = self.game.state_after(step.state, Void())
            return Step(command, self.count, state.phase, step, self.game, state)
        for later in reversed(ended[:-1]):
            try:
                state = self.game.state_after(step.state, later.command)
            except Refusal:
                continue  # this command made sense only after the end
            step = Step(later.command, later.index, state.phase, step, self.game, state)
        return step

    def _steps_since_the_end(self) -> list[Step]:
        """Return the steps back to the one that ended the hand, latest first."""
        ended, step = [], self.step
        while step.phase in ENDED and step.before is not None:
            ended.append(step)
            step = step.before
        return ended

    def _adjustment_keys(self, ended: list[Step]) -> dict[str, Any]:
        """Return the result keys for the scores and money that the floor changed in these steps."""
        keys = {}
        if _commands_of_type(ended, AdjustScore):
            keys["rescored"] = serialize(self.standings)
        if adjusted := _commands_of_type(ended, Adjust):
            keys["adjusted"] = adjustments.totals(adjusted)
        return keys


def _ending_keys(ending: Command) -> dict[str, Any]:
    """Return the result keys of a hand that ended as a summary, or was recorded by mistake."""
    if isinstance(ending, Summary):
        split = {"split": list(ending.split)} if ending.split else {}
        return {"summary": {"winner": ending.winner, "pot": ending.pot, **split}}
    is_undone = (
        ending.never_dealt if isinstance(ending, Retract) else isinstance(ending, CancelStart)
    )
    return {"undone": True} if is_undone else {}


def _commands_of_type(steps: list[Step], kind: type[CommandT]) -> list[CommandT]:
    return [step.command for step in steps if isinstance(step.command, kind)]


def refusal_json(index: int, refusal: Refusal) -> dict[str, Any]:
    """Return one item of a result's `refused` or `flags` list."""
    return {"index": index, "code": refusal.code, "rule": refusal.rule.id, "detail": str(refusal)}
