"""The ways in which a hand ends, and where its money goes."""

from msgspec.structs import replace

from dealing.commands import Summary, Void
from dealing.game import COMPLETE, VOID
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import HoldPot, Push
from dealing.mexican_poker.hand import SETTLING, SHOWDOWN, Hand, Settlement
from dealing.mexican_poker.pots import add_to, awarded, contributions, layered, uncalled, winnings
from dealing.mexican_poker.prompt import prompt
from dealing.phrases import Money


def push(hand: Hand, command: Push) -> Hand:
    if hand.phase != SETTLING:
        raise refusals.NOT_SETTLING(next=prompt(hand))
    pots = awarded(hand)
    won = winnings(pots)
    otherwise = None
    if command.paid is not None and (paid := _checked(hand, command.paid, won)) != _some(won):
        hand = hand.flagged(command, refusals.PAID_DIFFERS())
        won, otherwise = paid, dict(paid)
    add_to(won, uncalled(contributions(hand)))
    return _ended(hand, COMPLETE, Settlement(won, pots, otherwise))


def hold_pot(hand: Hand, command: HoldPot) -> Hand:
    if hand.phase not in (SHOWDOWN, SETTLING):
        raise refusals.NOTHING_TO_HOLD(next=prompt(hand))
    paid = contributions(hand)
    pots = awarded(hand) if hand.phase == SETTLING else layered(hand, paid)
    held = sum(pot.amount for pot in pots)
    return _ended(hand, COMPLETE, Settlement(uncalled(paid), pots, held=held))


def void(hand: Hand, command: Void) -> Hand:
    return called_off(hand, VOID)


def called_off(hand: Hand, phase: str) -> Hand:
    """Bets, antes and the collection all go back."""
    back = {seat.number: seat.paid + seat.fee for seat in hand.seats}
    return _ended(hand, phase, Settlement(back))


def summary(hand: Hand, command: Summary) -> Hand:
    """Where the pot went is not known, so only the collection counts and stacks are lost."""
    if command.winner is not None:
        hand.seat(command.winner)
    hand.check_whole_chips(command.pot or 0)
    hand = replace(hand, seats=tuple(replace(seat, stack=None) for seat in hand.seats))
    return _ended(hand, COMPLETE, Settlement(contributions(hand), is_summary=True))


def _checked(hand: Hand, paid: dict[int, int], won: dict[int, int]) -> dict[int, int]:
    for number, amount in paid.items():
        hand.seat(number)
        hand.check_whole_chips(amount)
    if sum(paid.values()) != (in_pots := sum(won.values())):
        raise refusals.NOT_THE_POTS(paid=Money(sum(paid.values())), amount=Money(in_pots))
    return _some(paid)


def _some(amounts: dict[int, int]) -> dict[int, int]:
    """Without the seats that get nothing."""
    return {number: amount for number, amount in amounts.items() if amount}


def _ended(hand: Hand, phase: str, settlement: Settlement) -> Hand:
    return replace(hand, phase=phase, to_act=None, settlement=settlement)
