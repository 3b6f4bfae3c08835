"""Which function decides each command."""

from collections.abc import Callable, Sequence
from typing import Any

from dealing.commands import Command, FinishAsSummary, Misdeal, NextHand, SetStack, Void
from dealing.game import COMPLETE
from dealing.mexican_poker import betting, cards, dead_hands, endings, gestures, misdeals, stacks
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.hand import Hand
from dealing.mexican_poker.turn import advance
from dealing.refusals import HAND_OVER, Refusal

Decide = Callable[[Hand, Any], Hand]

OWN_COMMANDS: dict[type[Command], Decide] = {
    c.Deal: cards.deal,
    c.TurnUp: cards.turn_up,
    c.Show: cards.show,
    c.DealerExposed: cards.dealer_exposed,
    c.PlayerExposed: cards.player_exposed,
    c.CorrectCard: cards.correct_card,
    c.Check: betting.check,
    c.Call: betting.call,
    c.Bet: betting.bet,
    c.AllIn: betting.all_in,
    c.Fold: betting.fold,
    c.Push: endings.push,
    c.HoldPot: endings.hold_pot,
    c.DeclareAllIn: stacks.declare_all_in,
    Misdeal: misdeals.misdeal,
    c.OutOfSequence: misdeals.out_of_sequence,
    c.Mucked: dead_hands.mucked,
    c.Foul: dead_hands.foul,
    c.Retrieve: dead_hands.retrieve,
    c.Indicated: gestures.indicated,
    c.Flashed: gestures.flashed,
    c.DemandShow: gestures.demand_show,
    c.RabbitHunt: gestures.rabbit_hunt,
}
_ALL_COMMANDS: dict[type[Command], Decide] = {
    **OWN_COMMANDS,
    Void: endings.void,
    SetStack: stacks.set_stack,
    FinishAsSummary: endings.summary,
    NextHand: endings.summary,
}
# Nearly all of a hand. Each changes a draft, once nothing can refuse it, and moves the turn on.
_ROUTINE: dict[type[Command], Decide] = {
    kind: OWN_COMMANDS[kind]
    for kind in (c.Deal, c.TurnUp, c.Show, c.Check, c.Call, c.Bet, c.AllIn, c.Fold)
}


def apply(hand: Hand, command: Command) -> Hand:
    after = _decided(hand, command)
    return after if type(command) in _ROUTINE or after.settlement else advance(after.draft())


def leap(hand: Hand, commands: Sequence[Command]) -> tuple[Hand, int]:
    """Take routine commands on a single draft, up to the first that is refused or not routine."""
    if hand.settlement is not None:
        return hand, 0
    hand, taken = hand.draft(), 0
    try:
        for command in commands:
            if not (decide := _ROUTINE.get(type(command))):
                break
            hand = decide(hand, command)
            taken += 1
    except Refusal as refusal:
        refusal.__traceback__ = None  # `apply` will refuse it again, and say why
    return hand, taken


def accepts(hand: Hand, command: Command) -> bool:
    return tried(hand, command) is not None


def tried(hand: Hand, command: Command) -> Hand | None:
    """None if it is refused. Only a routine command has moved the turn on."""
    try:
        return _decided(hand, command)
    except Refusal as refusal:
        refusal.__traceback__ = None  # a cycle, that would keep every caller's frame alive
        return None


def _decided(hand: Hand, command: Command) -> Hand:
    if hand.settlement is not None and not _outlasts_the_hand(hand, command):
        raise HAND_OVER()
    if decide := _ROUTINE.get(type(command)):
        return decide(hand.draft(), command)
    return _ALL_COMMANDS[type(command)](hand, command)


def _outlasts_the_hand(hand: Hand, command: Command) -> bool:
    if isinstance(command, c.Flashed | c.DemandShow):
        return hand.phase == COMPLETE
    return isinstance(command, c.RabbitHunt)
