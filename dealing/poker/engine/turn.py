"""Works out what a hand waits for next, and from which seat.

A street goes from its deal to its betting, and on to the next deal or the showdown. After every
command, `advance` asks about each stage in that order. It asks about the deal only in the `DEALING`
phase, so a handler that leaves a seat or the board short of cards must set that phase.
"""

from dealing.poker.engine.hand import BETTING, DEALING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import JOKER_WEIGHT, by_rank_and_suit, highest


def advance(hand: Hand) -> None:
    """Bring the hand's `phase` and `to_act` up to date."""
    if hand.round.is_short:
        _lower_a_bet_that_nobody_made(hand)
    if hand.live_count == 1:
        hand.phase, hand.to_act = SETTLING, None
    elif hand.round.cut_short and _is_early_bet_decided(hand):
        _resolve_early_bet(hand)
        advance(hand)
    elif hand.phase == DEALING and not hand.round.cut_short and (seat := _next_to_be_dealt(hand)):
        hand.to_act = seat.number
    elif hand.phase == DEALING and len(hand.board) < hand.board_due:
        hand.to_act = None
    elif seat := _next_to_bet(hand):
        hand.phase, hand.to_act = BETTING, seat.number
    elif hand.streets_left:
        hole_cards, _ = hand.next_deal()
        hand.phase, hand.to_act = DEALING, hand.live[0].number if hole_cards else None
    else:
        if hand.round.shows_first is None:  # fixed here, since each shown card changes the boards
            hand.round.shows_first = leader(hand).place
        if hand.skipped_betting and hand.round.last_place is None:
            hand.betting_is_over = True  # the cards were run out
        waiting = showing_order(hand)
        hand.phase, hand.to_act = (SHOWDOWN, waiting[0].number) if waiting else (SETTLING, None)


def showing_order(hand: Hand) -> list[Seat]:
    """Return the seats that have yet to show at the showdown, in the order in which they show.

    A seat that has begun to show, even out of order, finishes first.
    """
    seats = hand.clockwise_from(hand.round.shows_first or 0)
    waiting, all_down = [s for s in seats if s.live and s.down], hand.down_cards_due
    if all_down > 1:
        waiting.sort(key=lambda seat: len(seat.down) >= all_down)
    return waiting


def is_early(hand: Hand) -> bool:
    """Return whether the street has had no substantial action yet."""
    round = hand.round
    if round.actions == 2 and hand.rules.substantial_action == "two_with_chips_or_three":
        return not round.has_chips
    return round.actions < 2


def leader(hand: Hand) -> Seat:
    """Return the live seat with which the street's betting begins, even if it is all-in."""
    opening = hand.variant.streets[hand.street].opening
    if opening == "best_board":
        return _best_board(hand)
    if opening == "high_card":
        return max(hand.live, key=_high_card)
    if opening == "low_card":
        return min(hand.live, key=_low_card)
    first = hand.last_blind + 1 if opening == "after_blinds" else 0
    return next(seat for seat in hand.clockwise_from(first) if seat.live)


def _best_board(hand: Hand) -> Seat:
    """Return the seat with the best up cards. A tie goes by the order of the deal, or by suit."""
    high, best, tied = hand.variant.rankings[0], None, []
    rank_board = high.rank_board
    for seat in hand.seats:
        if seat.live:
            board = rank_board(seat.showing, seat.showing >= JOKER_WEIGHT and seat.is_wild)
            if best is None or board > best:
                best, tied = board, [seat]
            elif board == best:
                tied.append(seat)
    if hand.variant.tied_boards_by_suit:
        return min(tied, key=lambda seat: high.suit_order(seat.up_cards))
    return tied[0]


def _high_card(seat: Seat) -> int:
    return highest(seat.showing)


def _low_card(seat: Seat) -> tuple[bool, list[tuple[int, int]]]:
    """Return a key by which the lowest up card comes first, and a seat with none comes last."""
    return not seat.showing, sorted(map(by_rank_and_suit, seat.up_cards))


def _lower_a_bet_that_nobody_made(hand: Hand) -> None:
    """Let the last seat with chips match only what is out, after a short blind or bring-in."""
    if len([seat for seat in hand.seats if seat.live and not seat.all_in]) < 2:
        hand.round.bet = max(seat.bet for seat in hand.seats)


def _next_to_be_dealt(hand: Hand) -> Seat | None:
    """Return the first live seat with the fewest cards, or None if the street is fully dealt."""
    due, fewest = None, hand.cards_due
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
        if seat.live and not seat.all_in and len(seat.cards) >= hand.cards_due:
            if seat.bet < round.bet:
                return seat
            if seat.acted_at is None:
                return seat if _has_opponent(hand, seat) else None
    return None


def _has_opponent(hand: Hand, seat: Seat) -> bool:
    """Return whether any other seat could answer a bet from this one."""
    for other in hand.seats:
        can_act = other.live and not other.all_in and len(other.cards) >= hand.cards_due
        if can_act and other is not seat:
            return True
    return False


def _is_early_bet_decided(hand: Hand) -> bool:
    """Return whether the betting that cut a deal short can no longer end in a misdeal."""
    return not (is_early(hand) and _next_to_bet(hand))


def _resolve_early_bet(hand: Hand) -> None:
    """Foul the seats that an early bet left short of cards. If that is all of them, deal on."""
    short = [seat for seat in hand.live if len(seat.cards) < hand.cards_due]
    if len(short) < hand.live_count:
        for seat in short:
            hand.kill(seat)
    hand.round.cut_short = False
    hand.phase = DEALING
