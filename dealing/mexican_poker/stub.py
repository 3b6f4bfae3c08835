"""Handles errors with the stub: a card that does not play, and a wrong number of burn cards."""

from dealing.cards import UNSEEN
from dealing.commands import Command, Misdeal, Void
from dealing.mexican_poker.cards import check_card
from dealing.mexican_poker.commands import BurnError, StrayCard, WhyStray
from dealing.mexican_poker.hand import DEALING, FIRST_STREET, Hand, Seat
from dealing.mexican_poker.misdeals import why_no_misdeal
from dealing.mexican_poker.ranking import ranks_of


def stray_card(hand: Hand, command: StrayCard) -> None:
    if command.seat is not None and command.why != "wrong_seat":
        hand.seat(command.seat)
    # The seat matters only for a card that is due face up, so any will do.
    check_card(hand, hand.seats[0], command.card or UNSEEN, face_up=False)
    hand.strays += (command,)


def required_ending(hand: Hand, why: WhyStray) -> Command | None:
    """Return the command with which the floor must end a hand that has two such stray cards."""
    if hand.count_strays(why) < 2:
        return None
    if why == "boxed":
        return Void()
    return Misdeal() if why == "extra" and not why_no_misdeal(hand) else None


def burn_error(hand: Hand, command: BurnError) -> None:
    """Take back this street's cards, to be entered where they belong, unless they must stand."""
    if cards_stand(hand):
        hand.burn_errors += command.burned - 1
        return
    for seat in hand.live:
        if len(seat.cards) == hand.street:
            _take_back_last_card(seat)
    hand.refresh_known_cards()
    hand.round.shows_first = None
    hand.phase = DEALING
    hand.moves += 1


def cards_stand(hand: Hand) -> bool:
    """Return whether it is too late to correct a burn error. Second street has no burn card."""
    round = hand.round
    has_action = round.last_place is not None or round.shown
    return hand.street == FIRST_STREET or has_action or round.canceled or hand.live_count == 1


def _take_back_last_card(seat: Seat) -> None:
    position = len(seat.cards) - 1
    seat.cards = seat.cards[:position]
    seat.due_down = tuple(at for at in seat.due_down if at != position)
    if seat.down == position:
        seat.down = None
    seat.showing = ranks_of(seat.board)
