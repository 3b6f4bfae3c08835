"""Handles the commands that change a seat's chips out of turn: a recount or a declared all-in."""

from dealing.commands import SetStack
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import DeclareAllIn
from dealing.mexican_poker.hand import Hand, Seat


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
    if command.stack == 0:
        seat.all_in = True
    elif command.stack and hand.could_play_on(seat):
        seat.all_in = False
    seat.stack = command.stack
