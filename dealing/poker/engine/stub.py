"""Handles errors with the stub: a card that does not play, and a wrong number of burn cards."""

from dealing.cards import UNSEEN
from dealing.commands import Command, Misdeal, Void
from dealing.poker.commands import BurnError, StrayCard, WhyStray
from dealing.poker.engine.cards import check_card
from dealing.poker.engine.hand import DEALING, Hand
from dealing.poker.engine.misdeals import why_no_misdeal
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import ranks_of


def stray_card(hand: Hand, command: StrayCard) -> None:
    if command.seat is not None and command.why != "wrong_seat":
        hand.seat(command.seat)
    check_card(hand, None, command.card or UNSEEN, face_up=False)
    hand.strays += (command,)
    if command.why == "premature" and hand.streets_left:
        due = hand.street + 1
        hand.reshuffled_before += (due + hand.variant.streets[due].early_card_waits,)


def required_ending(hand: Hand, why: WhyStray) -> Command | None:
    """Return the command with which the floor must end a hand that has two such stray cards."""
    if hand.count_strays(why) < 2:
        return None
    if why == "boxed":
        return Void()
    return Misdeal() if why == "extra" and not why_no_misdeal(hand) else None


def has_two_exposed_cards(hand: Hand) -> bool:
    """Return whether the deal exposed two down cards, which makes it a misdeal while in time."""
    return len(hand.replaced) > 1 and not why_no_misdeal(hand)


def burn_error(hand: Hand, command: BurnError) -> None:
    """Take back this street's cards, to be entered where they belong, unless they must stand."""
    if cards_stand(hand):
        hand.burn_errors += command.burned - 1
        return
    for seat in hand.live:
        _keep_cards(seat, hand.variant.hole_counts[hand.street - 1])
    hand.board = hand.board[: hand.variant.board_counts[hand.street - 1]]
    hand.refresh_known_cards()
    hand.round.shows_first = None
    hand.phase = DEALING
    hand.moves += 1


def cards_stand(hand: Hand) -> bool:
    """Return whether it is too late to correct a burn error. The first street has no burn card."""
    round = hand.round
    has_action = round.last_place is not None or round.shown
    return hand.street == 0 or has_action or bool(round.canceled) or hand.live_count == 1


def _keep_cards(seat: Seat, count: int) -> None:
    seat.cards = seat.cards[:count]
    seat.due_down = tuple(at for at in seat.due_down if at < count)
    seat.down = tuple(at for at in seat.down if at < count)
    seat.showing = ranks_of(seat.up_cards)
