"""What the hand waits for next, and from whom. It follows from the state and nothing else."""

from bisect import bisect_left

from msgspec.structs import replace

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
from dealing.mexican_poker.ranking import HEIGHT, Strength, rank_board


def advance(hand: Hand) -> Hand:
    """Work out the phase and its queue. Plain deals, checks and calls then only shorten it."""
    street, round = hand.street, hand.round
    live, able, short = [], [], []
    for seat in hand.seats:
        if seat.live:
            live.append(seat)
            if len(seat.cards) < street:
                short.append(seat)
            elif not seat.all_in:
                able.append(seat)
    if len(live) == 1:
        return replace(hand, phase=SETTLING, to_act=None, queue=())
    if short and not round.cut_short:
        queue = [seat.place for n in range(street) for seat in short if len(seat.cards) <= n]
        return _waiting(hand, DEALING, queue)
    queue = _due_to_bet(hand, live, able)
    if round.cut_short and (len(short) == len(live) or not queue or not is_early(round)):
        return advance(_without_short_hands(hand, live, short))
    if queue:
        return _waiting(hand, BETTING, queue)
    if street < LAST_STREET:
        return _waiting(hand, DEALING, [seat.place for seat in live])
    return _showdown(hand)


def is_early(round: Round) -> bool:
    """Whether few enough have acted for a misdeal."""
    return round.actions < 2


def leader(street: int, live: list[Seat]) -> Seat:
    """The high card on second street and the best board after it. Ties go by button order."""
    return max(live, key=_high_card if street == FIRST_STREET else _board)


def _high_card(seat: Seat) -> int:
    board = seat.board
    return max(map(HEIGHT.__getitem__, board)) if board else -1


def _board(seat: Seat) -> Strength:
    return rank_board(seat.board, wild=seat.is_wild)


def _waiting(hand: Hand, phase: str, queue: list[int]) -> Hand:
    return replace(hand, phase=phase, to_act=hand.seats[queue[0]].number, queue=tuple(queue))


def _due_to_bet(hand: Hand, live: list[Seat], able: list[Seat]) -> list[int]:
    round = hand.round
    bet = round.bet
    if round.cancelled or (len(able) == 1 and able[0].bet >= bet):
        return []
    due = [seat.place for seat in able if seat.bet < bet or seat.acted_at is None]
    if len(due) < 2:
        return due
    last = round.last_place
    first = bisect_left(due, leader(hand.street, live).place if last is None else last + 1)
    return due[first:] + due[:first]


def _without_short_hands(hand: Hand, live: list[Seat], short: list[Seat]) -> Hand:
    """Foul the seats that an early bet left short. If nobody else is left, the deal goes on."""
    if len(short) < len(live):
        for seat in short:
            hand = hand.without(seat)
    return hand.with_round(cut_short=False)


def _showdown(hand: Hand) -> Hand:
    first = hand.round.shows_first
    if first is None:  # fixed now, since each shown card changes the boards
        first = leader(hand.street, hand.live).place
        hand = hand.with_round(shows_first=first)
    queue = [s.place for s in hand.clockwise_from(first) if s.live and s.down is not None]
    if queue:
        return _waiting(hand, SHOWDOWN, queue)
    return replace(hand, phase=SETTLING, to_act=None, queue=())
