"""Handles the commands that end a hand, and works out where its money goes."""

from dealing.commands import Summary, Void
from dealing.frozen_dict import FrozenDict
from dealing.game import COMPLETE, NO_DROP, VOID
from dealing.phrases import Money
from dealing.poker import refusals
from dealing.poker.commands import HoldPot, Push
from dealing.poker.engine.hand import SETTLING, SHOWDOWN, Hand, Settlement
from dealing.poker.engine.pots import (
    add_to,
    after_drop,
    awarded,
    contributions,
    drop,
    uncalled,
    winnings,
)
from dealing.poker.engine.prompt import prompt


def push(hand: Hand, command: Push) -> None:
    if hand.phase != SETTLING:
        raise refusals.NOT_SETTLING(next=prompt(hand))
    pots = awarded(hand)
    won = winnings(pots)
    paid_otherwise = None
    if command.paid is not None:
        paid = _check_paid(hand, command.paid, won)
        if paid != _without_zeros(won):
            hand.flag(command, refusals.PAID_DIFFERS())
            won, paid_otherwise = paid, FrozenDict(paid)
    add_to(won, uncalled(contributions(hand)))
    _end(hand, COMPLETE, Settlement(FrozenDict(won), tuple(pots), paid_otherwise, drop=drop(hand)))


def hold_pot(hand: Hand, command: HoldPot) -> None:
    if hand.phase not in (SHOWDOWN, SETTLING):
        raise refusals.NOTHING_TO_HOLD(next=prompt(hand))
    back = FrozenDict(uncalled(contributions(hand)))
    pots = awarded(hand) if hand.phase == SETTLING else after_drop(hand)
    held = sum(pot.amount for pot in pots)
    _end(hand, COMPLETE, Settlement(back, tuple(pots), held=held, drop=drop(hand)))


def void(hand: Hand, command: Void) -> None:
    call_off(hand, VOID)


def call_off(hand: Hand, phase: str) -> None:
    """End the hand, and give back the bets, the antes and the collection."""
    back = {seat.number: seat.paid + seat.fee for seat in hand.seats}
    if hand.picked_up and hand.picked_up.unseen:  # it goes back too, but nobody logged to whom
        _stop_counting(hand)
    _end(hand, phase, Settlement(FrozenDict(back)))


def summary(hand: Hand, command: Summary) -> None:
    """End the hand without its play. Only the collection is known, so stacks become uncounted."""
    for winner in command.winners:
        hand.seat(winner)
    hand.check_whole_chips(command.pot or 0)
    _stop_counting(hand)
    dropped = hand.pot_fee.drop(command.pot, reduced=command.reduced) if hand.pot_fee else NO_DROP
    back = FrozenDict({seat.number: seat.paid for seat in hand.seats})
    _end(hand, COMPLETE, Settlement(back, is_summary=True, drop=dropped))


def _stop_counting(hand: Hand) -> None:
    for seat in hand.seats:
        seat.stack = None


def _check_paid(hand: Hand, paid: dict[int, int], won: dict[int, int]) -> dict[int, int]:
    """Refuse a payout that is not the pots' total in whole chips, or return it without zeros."""
    for number, amount in paid.items():
        hand.seat(number)
        hand.check_whole_chips(amount)
    if sum(paid.values()) != (in_pots := sum(won.values())):
        raise refusals.NOT_THE_POTS(paid=Money(sum(paid.values())), amount=Money(in_pots))
    return _without_zeros(paid)


def _without_zeros(amounts: dict[int, int]) -> dict[int, int]:
    return {number: amount for number, amount in amounts.items() if amount}


def _end(hand: Hand, phase: str, settlement: Settlement) -> None:
    hand.phase, hand.to_act, hand.settlement = phase, None, settlement
