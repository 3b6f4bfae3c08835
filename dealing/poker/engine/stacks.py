"""Handles the commands that change a seat's chips out of turn, such as a recount."""

from dealing.commands import SetStack
from dealing.poker import refusals
from dealing.poker.commands import DeclareAllIn, FoundChips
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.seat import Seat


def may_declare_all_in(seat: Seat) -> bool:
    return seat.may_declare and not seat.all_in


def declare_all_in(hand: Hand, command: DeclareAllIn) -> None:
    seat = hand.live_seat(command.seat)
    if not may_declare_all_in(seat):
        raise refusals.CANNOT_DECLARE_ALL_IN(seat=seat.number)
    seat.all_in, seat.declared, seat.may_declare = True, True, False


def set_stack(hand: Hand, command: SetStack) -> None:
    seat = hand.seat(command.seat)
    hand.check_whole_chips(command.stack or 0)
    if hand.betting_is_over:
        has_more = (command.stack or 0) > (seat.stack or 0)
        seat.found_chips |= has_more and seat.all_in and not seat.declared
    elif command.stack == 0:
        seat.all_in = True
    elif command.stack and hand.could_play_on(seat):
        seat.all_in = False
    seat.stack = command.stack


def awaits_ruling_on_chips(hand: Hand, seat: Seat) -> bool:
    """Return whether the floor has yet to say if the chips found behind this seat played."""
    is_contested = seat.live and hand.live_count > 1
    return is_contested and seat.found_chips and seat.all_in and bool(seat.stack)


def found_chips(hand: Hand, command: FoundChips) -> None:
    seat = hand.live_seat(command.seat)
    if not awaits_ruling_on_chips(hand, seat):
        raise refusals.NO_CHIPS_FOUND(seat=seat.number)
    seat.found_chips = False
    if command.played:
        _play_found_chips(hand, seat)


def _play_found_chips(hand: Hand, seat: Seat) -> None:
    """Put the chips toward a bet that the seat called short, or else have the others match them."""
    found = seat.stack or 0
    if short := max(other.contribution for other in hand.seats) - seat.contribution:
        seat.put_in(min(found, short))
    else:
        seat.put_in(found)
        for other in hand.live:
            if not other.all_in:
                other.put_in(found if other.stack is None else min(found, other.stack))
    hand.round.bet = max(other.bet for other in hand.seats)
