"""Works out who may bet and how much, and what a wager does to the round."""

from dealing.mexican_poker import refusals
from dealing.mexican_poker.hand import FIRST_STREET, Hand, Seat
from dealing.mexican_poker.turn import leader
from dealing.phrases import Money, Phrase, any_of
from dealing.refusals import Refusal

SEATS_FOR_A_CAP = 3


def open_sizes(hand: Hand) -> tuple[int, ...]:
    """Return what a full bet or raise may add. In no-limit, return the least that it adds."""
    rules, largest = hand.rules, hand.round.largest_raise
    if not rules.is_limit:
        return (_least_total(hand) - hand.round.bet,)
    sizes = rules.sizes(hand.street)
    return sizes[-1:] if largest >= sizes[-1] else sizes


def raises_to(hand: Hand) -> list[int]:
    """Return the possible totals of a full bet or raise. In no-limit, return the least one."""
    if not hand.rules.is_limit:
        return [_least_total(hand)]
    return [hand.round.full_wager + size for size in open_sizes(hand)]


def _least_total(hand: Hand) -> int:
    """Return the least total of a full bet or raise in no-limit."""
    round, least = hand.round, hand.rules.small_bet
    return round.bet + (round.largest_raise if round.largest_raise > least else least)


def raises_in_words(hand: Hand) -> object:
    totals = [Money(total) for total in raises_to(hand)]
    return any_of(*totals) if hand.rules.is_limit else Phrase("{least} or more", least=totals[0])


def to_call(hand: Hand, seat: Seat) -> int:
    owed = hand.round.bet - seat.bet
    return owed if seat.stack is None or owed < seat.stack else seat.stack


def why_no_raise(hand: Hand, seat: Seat) -> Refusal | None:
    """Return a refusal if the betting is capped, or has not been reopened for this seat."""
    if hand.round.capped:
        return refusals.BETTING_CAPPED(seat=seat.number)
    if seat.acted_at is not None:
        grown, size = hand.round.bet - seat.acted_at, open_sizes(hand)[0]
        if (2 * grown if hand.rules.is_limit else grown) < size:
            return refusals.BETTING_NOT_REOPENED(seat=seat.number)
    return None


def why_wrong_size(hand: Hand, seat: Seat, to: int, all_in: bool) -> Refusal | None:
    """Return a refusal if `to` is not a legal total for this seat's bet or raise."""
    if hand.rules.structure == "limit":
        totals = raises_to(hand)
        if to in totals or (all_in and to < totals[-1]):
            return None
        reason = refusals.WRONG_SIZE
    else:
        if all_in or to >= _least_total(hand):
            return None
        reason = refusals.TOO_SMALL
    return reason(seat=seat.number, amounts=raises_in_words(hand), amount=Money(to))


def opener(hand: Hand) -> Seat | None:
    """Return the seat with the high card, while second street waits for its opening bet."""
    round = hand.round
    if hand.street != FIRST_STREET or round.bet or round.opening_waived:
        return None
    return leader(hand) if round.opener is None else hand.seats[round.opener]


def why_must_open(hand: Hand, seat: Seat, *, folding: bool) -> Refusal | None:
    """Return a refusal if this seat must open the betting instead of checking or folding."""
    high = opener(hand)
    if high is None:
        return None
    if high.place == seat.place:
        return refusals.MUST_OPEN(seat=seat.number, amounts=raises_in_words(hand))
    if not folding and (high.all_in or not high.live):
        return refusals.MUST_OPEN_OR_FOLD(seat=seat.number, amounts=raises_in_words(hand))
    return None


def raise_the_bet(hand: Hand, seat: Seat, to: int) -> None:
    """Make the street's bet `to`, whether or not this seat's raise is a full wager."""
    round = hand.round
    added = _count_limit_wager(hand, to) if hand.rules.structure == "limit" else to - round.bet
    if added > round.largest_raise:
        round.largest_raise = added
    round.bet = to
    round.shows_first = seat.place


def _count_limit_wager(hand: Hand, to: int) -> int:
    """Count a full wager toward the cap, and return what it adds. Return 0 for a short wager."""
    round = hand.round
    added = to - round.full_wager
    if 2 * added < open_sizes(hand)[0]:
        return 0
    if round.full_wagers == hand.rules.max_raises:
        round.capped = hand.rules.heads_up_cap or len(hand.able) >= SEATS_FOR_A_CAP
    round.full_wager = to
    round.full_wagers += 1
    return added
