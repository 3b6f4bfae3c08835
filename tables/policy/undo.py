"""Finds the last thing that was done at a table, and the command that takes it back."""

from collections.abc import Mapping

from dealing.commands import CancelStart, Command, Retract, Undo
from dealing.hand_runner import HandRunner
from dealing.refusals import NOTHING_TO_UNDO
from tables import refusals
from tables.commands import TakeBack
from tables.entries import Effect
from tables.policy import stacks
from tables.state.table_state import TableState
from tables.state.undoable import PreviousHand, Undoable

_FINAL = ("waive", "reset_scores")


def last_thing_done(
    state: TableState, runner: HandRunner | None, person: int | None
) -> Undoable | PreviousHand | None:
    """Return what this person's Undo would take back, or None if it belongs to the latest hand.

    Undo passes over what others did from elsewhere, such as seating from the podium, and over an
    entry for a seat that has changed hands since.
    """
    hand = state.hand
    found: dict[int, Undoable | PreviousHand | None] = {0: None}  # by the number of its entry
    for one in state.undoable:
        has_same_player = one.stay == one.stay_in_its_seat(state.stays)
        if has_same_player and (one.by_the_dealer or one.by == person):
            found[one.entry] = one
    if hand and not hand.was_undone:
        latest = next(runner.standing(), None) if runner else None
        found[hand.entries[latest.index] if latest else hand.first_entry] = None
    elif runner and state.previous:
        found[state.previous.ending_entry] = state.previous
    return found[max(found)]


def take_back(done: Undoable) -> TakeBack:
    if done.type in _FINAL:
        raise NOTHING_TO_UNDO()
    return TakeBack(done.entry, done.command)


def undo_in_the_hand(state: TableState, runner: HandRunner | None) -> Command:
    """Return the command that takes back the hand's latest request."""
    hand = state.hand
    if hand is None or runner is None:
        raise refusals.NO_HAND()
    if not hand.commands or (hand.at_summary_table and runner.start_before_pick_up):
        return CancelStart()
    first = max((first for first in hand.requests if first <= runner.step.index), default=0)
    request = [step for step in runner.standing() if step.index >= first]
    if hand.is_running or (len(request) == 1 and request[0].command.undoable_after_the_end):
        return Undo(len(request) or 1)
    return Retract(never_dealt=hand.was_one_touch)


def needs_the_floor(
    state: TableState, runner: HandRunner | None, command: Command, person: int | None
) -> bool:
    """Return whether this takes back a ruling or another's entry, or a hand that has no player."""
    if isinstance(command, TakeBack):
        done = _named_by(command, state)
        gave_up = done.type == "stand" and _has_abandoned(state, done.command["seat"])
        return done.was_authorised or gave_up or person is None or done.by != person
    hand = state.hand
    if not (hand and runner and isinstance(command, Undo | Retract)):
        return False
    protected = hand.rulings + [
        index
        for index, one in enumerate(hand.commands)
        if one["type"] == "abandoned" and one["seat"] not in state.dealt_in()
    ]
    return bool(protected) and not runner.would_take_back(command).isdisjoint(protected)


def effect_of(command: TakeBack, state: TableState, chips: Mapping[str, int]) -> Effect:
    """Return the money that goes back. A slip's goes back when the floor's records cancel it."""
    done = _named_by(command, state)
    match done.type:
        case "add_chips" if done.stay:
            return stacks.pay(state, chips, {done.stay: -done.command["amount"]})
        case "settle" if done.stay:
            moved = stacks.covered(-done.moved, chips.get(done.stay))
            return Effect(adjusted={done.stay: moved}, owed={done.stay: -moved})
        case "stand":
            return Effect(left_in_pot=-done.moved)
    return Effect()


def _has_abandoned(state: TableState, seat: int) -> bool:
    commands = state.running_hand.commands if state.running_hand else ()
    return any(one["type"] == "abandoned" and one["seat"] == seat for one in commands)


def _named_by(command: TakeBack, state: TableState) -> Undoable:
    return next(one for one in state.undoable if one.entry == command.entry)
