"""Works out what a hand waits for next, and from which seat.

A street goes from its deal to its betting, and on to the next deal or the showdown. After every
command, `advance` asks about each stage in that order. It asks about the deal only in the `DEALING`
phase, so a handler that leaves a seat short of cards must set that phase.
"""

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


def advance(hand: Hand) -> None:
    """Bring the hand's `phase` and `to_act` up to date."""
    if hand.live_count == 1:
        hand.phase, hand.to_act = SETTLING, None
    elif hand.round.cut_short and _is_early_bet_decided(hand):
        _resolve_early_bet(hand)
        advance(hand)
    elif hand.phase == DEALING and not hand.round.cut_short and (seat := _next_to_be_dealt(hand)):
        hand.to_act = seat.number
    elif seat := _next_to_bet(hand):
        hand.phase, hand.to_act = BETTING, seat.number
    elif hand.street < LAST_STREET:
        hand.phase, hand.to_act = DEALING, hand.live[0].number
    else:
        if hand.round.shows_first is None:  # fixed here, since each shown card changes the boards
            hand.round.shows_first = leader(hand).place
        if hand.skipped_betting and hand.round.last_place is None:
            hand.betting_is_over = True  # the cards were run out
        waiting = showing_order(hand)
        hand.phase, hand.to_act = (SHOWDOWN, waiting[0].number) if waiting else (SETTLING, None)


def showing_order(hand: Hand) -> list[Seat]:
    """Return the seats that have yet to show at the showdown, in the order in which they show."""
    seats = hand.clockwise_from(hand.round.shows_first or 0)
    return [seat for seat in seats if seat.live and seat.down is not None]


def is_early(round: Round) -> bool:
    """Return whether so few players have acted that a misdeal can still be declared."""
    return round.actions < 2


def leader(hand: Hand) -> Seat:
    """Return the seat with the high card on second street, or with the best board after it.

    Ties go by button order.
    """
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


def _next_to_be_dealt(hand: Hand) -> Seat | None:
    """Return the first live seat with the fewest cards, or None if the street is fully dealt."""
    due, fewest = None, hand.street
    for seat in hand.seats:
        if seat.live and len(seat.cards) < fewest:
            due, fewest = seat, len(seat.cards)
    return due


def _next_to_bet(hand: Hand) -> Seat | None:
    """Return the next seat clockwise that must act, or None if the street's betting is over."""
    round = hand.round
    if round.canceled or hand.betting_is_over:
        return None
    first = leader(hand).place if round.last_place is None else round.last_place + 1
    for seat in hand.clockwise_from(first):
        if seat.live and not seat.all_in and len(seat.cards) >= hand.street:
            if seat.bet < round.bet:
                return seat
            if seat.acted_at is None:
                return seat if _has_opponent(hand, seat) else None
    return None


def _has_opponent(hand: Hand, seat: Seat) -> bool:
    """Return whether any other seat could answer a bet from this one."""
    for other in hand.seats:
        can_act = other.live and not other.all_in and len(other.cards) >= hand.street
        if can_act and other is not seat:
            return True
    return False


def _is_early_bet_decided(hand: Hand) -> bool:
    """Return whether the betting that cut a deal short can no longer end in a misdeal."""
    return not (is_early(hand.round) and _next_to_bet(hand))


def _resolve_early_bet(hand: Hand) -> None:
    """Foul the seats that an early bet left short of cards. If that is all of them, deal on."""
    short = [seat for seat in hand.live if len(seat.cards) < hand.street]
    if len(short) < hand.live_count:
        for seat in short:
            hand.kill(seat)
    hand.round.cut_short = False
    hand.phase = DEALING
