"""Builds the line that tells the dealer what to do next."""

from dealing.game import COMPLETE, MISDEAL, VOID
from dealing.phrases import Money, Phrase
from dealing.poker.engine.hand import DEALING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.limits import opener, openings_in_words, to_call, why_must_open
from dealing.poker.engine.pots import drop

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
    if hand.is_board_card_due:
        return _board_prompt(hand)
    if hand.to_act is None:
        return _WITHOUT_A_SEAT[hand.phase]
    number = hand.to_act
    seat = hand.seat(number)
    if hand.phase == DEALING:
        if hand.is_due_down(seat):
            return Phrase("Deal seat {seat} DOWN", seat=number)
        return question_before_the_card(hand) or Phrase("Deal seat {seat} UP", seat=number)
    if hand.phase == SHOWDOWN:
        return Phrase("Seat {seat} to show", seat=number)
    if owed := to_call(hand, seat):
        return Phrase("Seat {seat} to act: {amount} to call", seat=number, amount=Money(owed))
    if not why_must_open(hand, seat, folding=False):
        return Phrase("Seat {seat} to act: check or bet", seat=number)
    amounts = openings_in_words(hand, seat)
    if opener(hand) is seat:
        return Phrase("Seat {seat} must open: {amounts}", seat=number, amounts=amounts)
    return Phrase("Seat {seat} must open or fold: {amounts}", seat=number, amounts=amounts)


def question_before_the_card(hand: Hand) -> Phrase | None:
    """Return what the variant has the dealer ask the seat that is due an up card, if anything."""
    return next(filter(None, (kind.question(hand) for kind in hand.variant.own_commands)), None)


def _board_prompt(hand: Hand) -> Phrase:
    street = hand.variant.streets[hand.street + hand.is_between_streets]
    if not street.board:
        return Phrase("Deal ONE community card UP")
    if not hand.is_between_streets:
        return Phrase("Deal the rest of {street}", street=street.name)
    if hand.street + 1 in hand.reshuffled_before:
        return Phrase("Reshuffle, and deal {street} with NO burn", street=street.name)
    if hand.replaced and hand.street == 0:
        return Phrase("Burn the exposed card, and deal {street}", street=street.name)
    return Phrase("Burn, and deal {street}", street=street.name)
