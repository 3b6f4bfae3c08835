"""Decides how much of a sum a stack can take or give. The rest is owed, to or by the player."""

from collections.abc import Mapping
from typing import NamedTuple

from dealing.fields import MAX_CENTS
from dealing.hand_runner import HandRunner
from dealing.phrases import Money
from tables import refusals
from tables.commands import Settle, Tip
from tables.entries import Effect, Ended
from tables.state.stay import Stay
from tables.state.table_state import TableState


class Departed(NamedTuple):
    """Where the players who have left stand in the hand that they were dealt into."""

    gains: dict[str, int]
    """What each has won so far, by stay id. Chips that are in the pot count as lost."""
    in_pot: int


def covered(amount: int, stack: int | None) -> int:
    """Return the part of a gain or a loss that leaves this stack one that can be counted."""
    return amount if stack is None else max(-stack, min(amount, MAX_CENTS - stack))


def pay(state: TableState, chips: Mapping[str, int], gains: Mapping[str, int]) -> Effect:
    """Return the effect of these gains by stay id, given the counted stacks as `chips`."""
    effect, seated = Effect(), {stay.id for stay in state.stays.values()}
    for stay, gain in gains.items():
        fits = stay in seated and covered(gain, chips.get(stay)) == gain
        (effect.adjusted if fits else effect.owed)[stay] = gain
    return effect


def tip(command: Tip, stay: Stay, chips: Mapping[str, int], *, offline: bool) -> Effect:
    """Return the effect of a tip. One from an offline tablet stands, whatever the stack's count."""
    taken = -covered(-command.amount, chips.get(stay.id))
    if taken < command.amount and not offline:
        raise refusals.STACK_TOO_SHORT(seat=command.seat, amount=Money(taken))
    return Effect(adjusted={stay.id: -taken})


def settle(command: Settle, stay: Stay, chips: Mapping[str, int]) -> Effect:
    """Return the effect of moving as much as possible of what is owed onto the stack, or off it."""
    if not stay.owed:
        raise refusals.NOTHING_OWED(seat=command.seat)
    if moved := covered(stay.owed, chips.get(stay.id)):
        return Effect(adjusted={stay.id: moved}, owed={stay.id: -moved})
    if stay.owed > 0:
        raise refusals.STACK_TOO_LARGE(amount=Money(MAX_CENTS))
    raise refusals.STACK_TOO_SHORT(seat=command.seat, amount=Money(0))


def departed(state: TableState, runner: HandRunner) -> Departed:
    """Return where the latest hand leaves the players who are no longer in their seats."""
    assert state.hand is not None
    seated = state.dealt_in()
    gone = {
        one["seat"]: one["stay"] for one in state.hand.setup["seats"] if one["seat"] not in seated
    }
    # Nothing shows that a hand of one touch was played at all, so taking it back makes no debt.
    if not gone or state.hand.was_one_touch:
        return Departed({}, 0)
    result, staked = runner.result(), runner.game.staked(runner.state)
    if runner.has_ended and "summary" not in result:
        return Departed({stay: result["net"][str(seat)] for seat, stay in gone.items()}, 0)
    in_pot = 0 if runner.has_ended else sum(staked[seat] for seat in gone)
    return Departed({stay: -staked[seat] for seat, stay in gone.items()}, in_pot)


def settle_departed(effect: Effect, before: Departed, after: Departed) -> None:
    """Add to a command's effect what it changed for the players who have left."""
    effect.left_in_pot = after.in_pot - before.in_pot
    for stay, gain in after.gains.items():
        if gain != before.gains[stay]:
            effect.owed[stay] = gain - before.gains[stay]


def settle_seated(effect: Effect, ended: Ended, state: TableState, seats: list[int]) -> None:
    """Add to a hand's ending the charges that these stacks cannot cover, and the counts lost.

    A charge that falls during a hand comes off the stack at the end, so it may have been bet.
    """
    for seat in seats:
        stay, stack = state.stays[seat], ended.result["stacks"][str(seat)]
        added = 0 if effect.began else stay.added
        if stack is None or added is None:
            if stay.stack is not None or (stay.lost_count and not effect.began):
                effect.uncounted.append(seat)
            continue
        added -= ended.counted_in.get(seat, 0)
        if rest := added - covered(added, stack):
            effect.adjusted[stay.id], effect.owed[stay.id] = -rest, rest
