"""Hands that die out of turn, and how one comes back."""

from msgspec.structs import replace

from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import Foul, Mucked, Retrieve
from dealing.mexican_poker.gestures import why_held
from dealing.mexican_poker.hand import BETTING, SETTLING, SHOWDOWN, Hand, Seat
from dealing.mexican_poker.limits import why_must_open
from dealing.mexican_poker.prompt import prompt


def mucked(hand: Hand, command: Mucked) -> Hand:
    seat = hand.live_seat(command.seat)
    check_cards_do_not_speak(hand, seat)
    if hand.phase == BETTING and not seat.all_in:
        # Throwing a hand away is no way out of a bet that was owed.
        for refusal in (why_must_open(hand, seat, folding=True), why_held(hand, seat, "fold")):
            if refusal:
                hand = hand.flagged(command, refusal)
    return kill(hand, seat)


def foul(hand: Hand, command: Foul) -> Hand:
    return kill(hand, hand.live_seat(command.seat))


def retrieve(hand: Hand, command: Retrieve) -> Hand:
    seat = hand.seat(command.seat)
    if seat.live:
        raise refusals.HAND_IS_LIVE(seat=seat.number)
    if is_too_late_to_retrieve(hand, seat):
        hand = hand.unless_overridden(command, refusals.TOO_LATE_TO_RETRIEVE(seat=seat.number))
    if len(seat.cards) < hand.street:
        hand = hand.with_round(cut_short=False)  # the card that it lacks is dealt first
    return hand.with_cards_of(replace(seat, live=True, strays=()))


def is_too_late_to_retrieve(hand: Hand, seat: Seat) -> bool:
    return hand.moves > seat.gave_up_at


def kill(hand: Hand, seat: Seat) -> Hand:
    if len(hand.live) == 1:
        raise refusals.LAST_LIVE_HAND()
    return hand.without(seat)


def cards_speak(hand: Hand, seat: Seat) -> bool:
    return seat.down is None and hand.phase in (SHOWDOWN, SETTLING) and len(hand.live) > 1


def check_cards_do_not_speak(hand: Hand, seat: Seat) -> None:
    if cards_speak(hand, seat):
        raise refusals.CARDS_SPEAK(seat=seat.number, next=prompt(hand))
