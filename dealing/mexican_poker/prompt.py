"""Builds the line that tells the dealer what to do next."""

from dealing.game import COMPLETE, MISDEAL, VOID
from dealing.mexican_poker.hand import DEALING, FIRST_STREET, SETTLING, SHOWDOWN, Hand
from dealing.mexican_poker.limits import opener, raises_in_words, to_call, why_must_open
from dealing.mexican_poker.pots import drop
from dealing.phrases import Money, Phrase

_WITHOUT_A_SEAT = {
    SETTLING: Phrase("Push the pot"),
    COMPLETE: Phrase("The hand is over"),
    MISDEAL: Phrase("Misdeal: all money goes back"),
    VOID: Phrase("Void hand: all money goes back"),
}


def prompt(hand: Hand) -> Phrase:
    if hand.settlement and hand.settlement.held:
        return Phrase("The floor holds the pot")
    if hand.phase == SETTLING and (due := drop(hand)).total:
        return Phrase("Drop {amounts}, then push the pot", amounts=due.in_words)
    if hand.to_act is None:
        return _WITHOUT_A_SEAT[hand.phase]
    number = hand.to_act
    seat = hand.seat(number)
    if hand.phase == DEALING:
        if hand.is_due_down(seat):
            return Phrase("Deal seat {seat} DOWN", seat=number)
        if is_asked_up_or_down(hand):
            return Phrase("Seat {seat}: up or down?", seat=number)
        return Phrase("Deal seat {seat} UP", seat=number)
    if hand.phase == SHOWDOWN:
        return Phrase("Seat {seat} to show", seat=number)
    if owed := to_call(hand, seat):
        return Phrase("Seat {seat} to act: {amount} to call", seat=number, amount=Money(owed))
    if not why_must_open(hand, seat, folding=False):
        return Phrase("Seat {seat} to act: check or bet", seat=number)
    amounts = raises_in_words(hand)
    if opener(hand) is seat:
        return Phrase("Seat {seat} must open: {amounts}", seat=number, amounts=amounts)
    return Phrase("Seat {seat} must open or fold: {amounts}", seat=number, amounts=amounts)


def is_asked_up_or_down(hand: Hand) -> bool:
    """Return whether the seat that is due an up card may still choose to turn up instead."""
    return hand.rules.turn_up == "in_turn" and len(hand.seat_to_act.cards) >= FIRST_STREET
