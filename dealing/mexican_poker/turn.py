"""What the hand waits for next, and from whom. It follows from the state and nothing else.

A street goes from its deal to its betting, and on to the next deal or the showdown. `advance` asks
about each in that order; after a command in turn, only what lies ahead needs asking. All of these
change the draft that they are handed.
"""

from bisect import bisect_left
from collections.abc import Callable

from dealing.mexican_poker.hand import (
    BETTING,
    DEALING,
    FIRST_STREET,
    LAST_STREET,
    SETTLING,
    SHOWDOWN,
    Hand,
    Round,
    Seat,
)
from dealing.mexican_poker.ranking import JOKER_WEIGHT, highest, rank_board

MoveOn = Callable[[Hand], Hand]


def advance(hand: Hand) -> Hand:
    """Work out the phase and its queue, whatever has happened."""
    street, round, live = hand.street, hand.round, hand.live
    if len(live) == 1:
        return _waiting(hand, SETTLING, [])
    short = [seat for seat in live if len(seat.cards) < street]
    if round.cut_short:
        if len(short) == len(live) or not is_early(round) or not _due_to_bet(hand):
            return advance(_without_short_hands(hand, live, short))
    elif short:
        queue = [seat.place for n in range(street) for seat in short if len(seat.cards) <= n]
        return _waiting(hand, DEALING, queue)
    return to_the_betting(hand)


def pass_the_turn(hand: Hand) -> Hand:
    """After a command in turn that leaves the rest of the queue as it was."""
    queue = hand.queue
    del queue[0]
    if queue:
        hand.to_act = hand.seats[queue[0]].number
        return hand
    return to_the_betting(hand) if hand.phase == DEALING else _past_the_betting(hand)


def to_the_betting(hand: Hand) -> Hand:
    """Once no card is due, while two hands or more are live."""
    queue = _due_to_bet(hand)
    return _waiting(hand, BETTING, queue) if queue else _past_the_betting(hand)


def is_early(round: Round) -> bool:
    """Whether few enough have acted for a misdeal."""
    return round.actions < 2


def leader(hand: Hand) -> Seat:
    """The high card on second street and the best board after it. Ties go by button order."""
    if hand.street == FIRST_STREET:
        return max(hand.live, key=_high_card)
    first = best = None
    for seat in hand.seats:
        if seat.live:
            board = rank_board(seat.showing, seat.showing >= JOKER_WEIGHT and seat.is_wild)
            if best is None or board > best:
                first, best = seat, board
    assert first is not None
    return first


def _high_card(seat: Seat) -> int:
    return highest(seat.showing)


def _waiting(hand: Hand, phase: str, queue: list[int]) -> Hand:
    hand.phase = phase
    hand.to_act = hand.seats[queue[0]].number if queue else None
    hand.queue = queue
    return hand


def _due_to_bet(hand: Hand) -> list[int]:
    round = hand.round
    if round.cancelled:
        return []
    bet, due = round.bet, []
    for seat in hand.able if round.cut_short else hand.seats:  # only then is a live seat short
        if seat.live and not seat.all_in and (seat.acted_at is None or seat.bet < bet):
            due.append(seat.place)
    if len(due) < 2:
        is_unopposed = due and hand.seats[due[0]].bet >= bet and len(hand.able) == 1
        return [] if is_unopposed else due
    last = round.last_place
    first = bisect_left(due, leader(hand).place if last is None else last + 1)
    return due[first:] + due[:first]


def _without_short_hands(hand: Hand, live: list[Seat], short: list[Seat]) -> Hand:
    """Foul the seats that an early bet left short. If nobody else is left, the deal goes on."""
    if len(short) < len(live):
        for seat in short:
            hand.give_up(seat)
    hand.round.cut_short = False
    return hand


def _past_the_betting(hand: Hand) -> Hand:
    if hand.street < LAST_STREET:
        return _waiting(hand, DEALING, [seat.place for seat in hand.seats if seat.live])
    first = hand.round.shows_first
    if first is None:  # fixed now, since each shown card changes the boards
        first = hand.round.shows_first = leader(hand).place
    queue = [s.place for s in hand.clockwise_from(first) if s.live and s.down is not None]
    return _waiting(hand, SHOWDOWN if queue else SETTLING, queue)
