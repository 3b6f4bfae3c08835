"""Handles the commands that kill a hand out of turn, and the one that retrieves it."""

from dealing.commands import Abandoned, Foul
from dealing.poker import refusals
from dealing.poker.commands import Mucked, Retrieve
from dealing.poker.engine.gestures import why_held
from dealing.poker.engine.hand import BETTING, DEALING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.limits import to_call, why_must_open
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat


def mucked(hand: Hand, command: Mucked) -> None:
    seat = hand.live_seat(command.seat)
    check_cards_do_not_speak(hand, seat)
    _throw_away(hand, seat, command)


def abandoned(hand: Hand, command: Abandoned) -> None:
    seat = hand.live_seat(command.seat)
    if not plays_without_its_player(hand, seat):
        _throw_away(hand, seat, command)


def plays_without_its_player(hand: Hand, seat: Seat) -> bool:
    """Return whether a hand stays live when its player leaves, having no decision left to make."""
    return seat.all_in or hand.live_count == 1 or cards_speak(hand, seat)


def _throw_away(hand: Hand, seat: Seat, command: Mucked | Abandoned) -> None:
    if hand.phase == BETTING and not seat.all_in:
        # Throwing a hand away is no way out of a bet that was owed.
        for refusal in (why_must_open(hand, seat, folding=True), why_held(hand, seat, "fold")):
            if refusal:
                hand.flag(command, refusal)
    kill(hand, seat)


def foul(hand: Hand, command: Foul) -> None:
    kill(hand, hand.live_seat(command.seat))


def retrieve(hand: Hand, command: Retrieve) -> None:
    seat = hand.seat(command.seat)
    if seat.live:
        raise refusals.HAND_IS_LIVE(seat=seat.number)
    if is_too_late_to_retrieve(hand, seat):
        hand.refuse_unless_overridden(command, refusals.TOO_LATE_TO_RETRIEVE(seat=seat.number))
    if len(seat.cards) < hand.cards_due:
        hand.round.cut_short = False  # the card that the seat lacks is dealt first
    hand.phase = DEALING  # `advance` then checks again whether any card is due
    if hand.betting_is_over and not seat.all_in and seat.bet < hand.round.bet:
        seat.put_in(to_call(hand, seat))  # it has seen the other hands, so it gets no choice
    seat.live, seat.missed_cards = True, ()
    hand.live_count += 1
    hand.refresh_known_cards()


def is_too_late_to_retrieve(hand: Hand, seat: Seat) -> bool:
    return hand.moves > seat.gave_up_at


def kill(hand: Hand, seat: Seat) -> None:
    """Make the seat's hand dead, unless it is the last live hand."""
    if hand.live_count == 1:
        raise refusals.LAST_LIVE_HAND()
    hand.kill(seat)


def cards_speak(hand: Hand, seat: Seat) -> bool:
    """Return whether the seat's hand is face up at the showdown, and so must play."""
    return not seat.down and hand.phase in (SHOWDOWN, SETTLING) and hand.live_count > 1


def check_cards_do_not_speak(hand: Hand, seat: Seat) -> None:
    """Refuse to fold or muck a hand that is face up at the showdown."""
    if cards_speak(hand, seat):
        raise refusals.CARDS_SPEAK(seat=seat.number, next=prompt(hand))
