"""What the hand waits for next, and from whom. It follows from the state and nothing else."""

from msgspec.structs import replace

from dealing.mexican_poker.hand import (
    BETTING,
    DEALING,
    FIRST_STREET,
    LAST_STREET,
    SETTLING,
    SHOWDOWN,
    Hand,
    Seat,
)
from dealing.mexican_poker.ranking import HEIGHT, Strength, rank_board

ACTIONS_THAT_END_A_MISDEAL = 2


def advance(hand: Hand) -> Hand:
    live = hand.live
    if len(live) == 1:
        return replace(hand, phase=SETTLING, to_act=None)
    if hand.round.cut_short:
        if (resolved := _resolve_short_deal(hand, live)) is not None:
            return advance(resolved)
    else:
        shortest, fewest = None, hand.street
        for seat in live:
            if len(seat.cards) < fewest:
                shortest, fewest = seat, len(seat.cards)
        if shortest:
            return replace(hand, phase=DEALING, to_act=shortest.number)
    if bettor := _next_to_bet(hand):
        return replace(hand, phase=BETTING, to_act=bettor.number)
    if hand.street < LAST_STREET:
        return replace(hand, phase=DEALING, to_act=live[0].number)
    return _showdown(hand)


def leader(hand: Hand) -> Seat:
    """The high card on second street and the best board after it. Ties go by button order."""
    return max(hand.live, key=_high_card if hand.street == FIRST_STREET else _board)


def _high_card(seat: Seat) -> int:
    return max(map(HEIGHT.__getitem__, seat.board), default=-1)


def _board(seat: Seat) -> Strength:
    return rank_board(seat.board, wild=seat.is_wild)


def _next_to_bet(hand: Hand) -> Seat | None:
    round = hand.round
    if round.cancelled:
        return None
    able = hand.able
    if len(able) == 1 and able[0].bet >= round.bet:
        return None
    due = [seat for seat in able if seat.acted_at is None or seat.bet < round.bet]
    if not due:
        return None
    start = leader(hand).place if round.last_place is None else round.last_place + 1
    for seat in due:
        if seat.place >= start:
            return seat
    return due[0]


def _resolve_short_deal(hand: Hand, live: list[Seat]) -> Hand | None:
    """Foul the seats that an early bet left short, once nothing else can be done for them."""
    short = [seat for seat in live if len(seat.cards) < hand.street]
    if len(short) < len(live):
        if hand.round.actions < ACTIONS_THAT_END_A_MISDEAL and _next_to_bet(hand):
            return None
        for seat in short:
            hand = hand.without(seat)
    return hand.with_round(cut_short=False)


def _showdown(hand: Hand) -> Hand:
    first = hand.round.shows_first
    if first is None:
        first = leader(hand).place  # fixed now, since each shown card changes the boards
        hand = hand.with_round(shows_first=first)
    for seat in hand.clockwise_from(first):
        if seat.live and seat.down is not None:
            return replace(hand, phase=SHOWDOWN, to_act=seat.number)
    return replace(hand, phase=SETTLING, to_act=None)
