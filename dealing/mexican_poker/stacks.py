"""A seat's chips changing out of turn: a recount, or a declared all-in."""

from msgspec.structs import replace

from dealing.commands import SetStack
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import DeclareAllIn
from dealing.mexican_poker.hand import Hand, Seat


def may_declare_all_in(seat: Seat) -> bool:
    return seat.may_declare and not seat.all_in


def declare_all_in(hand: Hand, command: DeclareAllIn) -> Hand:
    seat = hand.live_seat(command.seat)
    if not may_declare_all_in(seat):
        raise refusals.CANNOT_DECLARE_ALL_IN(seat=seat.number)
    return hand.with_seat(replace(seat, all_in=True, declared=True, may_declare=False))


def set_stack(hand: Hand, command: SetStack) -> Hand:
    seat = hand.seat(command.seat)
    hand.check_whole_chips(command.stack or 0)
    if command.stack == 0:
        all_in = True
    else:
        all_in = seat.all_in and not (command.stack and hand.could_play_on(seat))
    return hand.with_seat(replace(seat, stack=command.stack, all_in=all_in))
