"""Works out who may bet and how much, and what a wager does to the round."""

from dealing.phrases import Money, Phrase, any_of
from dealing.poker import refusals
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.turn import leader
from dealing.refusals import Refusal

SEATS_FOR_A_CAP = 3
_FORCED_OPENINGS = {
    "high_card": (refusals.MUST_OPEN, refusals.MUST_OPEN_OR_FOLD),
    "low_card": (refusals.MUST_BRING_IN, refusals.MUST_BRING_IN_OR_FOLD),
}


def open_sizes(hand: Hand) -> tuple[int, ...]:
    """Return what a full bet or raise may add. Outside limit, return the least that it adds."""
    if hand.rules.structure != "limit":
        return (_least_total(hand) - _wagered(hand),)
    (small, big), largest = hand.bet_sizes, hand.round.largest_raise
    limit = hand.this_street.limit
    if limit == "either" or (limit == "open_pair" and _has_open_pair(hand)):
        return (big,) if largest >= big or small == big else (small, big)
    return (big,) if limit == "big" else (small,)


def _has_open_pair(hand: Hand) -> bool:
    """Return whether any seat was dealt a pair face up, even one that has folded since."""
    high = hand.variant.rankings[0]
    dealt = (seat for seat in hand.seats if len(seat.cards) == hand.cards_due)
    return any(high.rank_board(seat.showing, seat.is_wild).kind != "high_card" for seat in dealt)


def raises_to(hand: Hand) -> list[int]:
    """Return the possible totals of a full bet or raise. Outside limit, return the least one."""
    if hand.rules.structure != "limit":
        return [_least_total(hand)]
    return [hand.round.full_wager + size for size in open_sizes(hand)]


def _least_total(hand: Hand) -> int:
    """Return the least total of a full bet or raise, outside limit."""
    largest, least = hand.round.largest_raise, hand.bet_sizes[0]
    return _wagered(hand) + (largest if largest > least else least)


def _wagered(hand: Hand) -> int:
    """Return the street's bet, or 0 while that is only the bring-in, which a bet completes."""
    bet = hand.round.bet
    return bet if bet > hand.round.bring_in else 0


def pot_limit(hand: Hand, seat: Seat) -> int:
    """Return the greatest total in pot-limit: a call, and then a raise by the whole pot."""
    unseen = hand.picked_up.unseen if hand.picked_up else 0
    pot = sum(one.paid for one in hand.seats) + unseen + hand.round.bet - seat.bet
    if hand.street == 0 and hand.rules.short_forced_bet == "call_in_full":
        pot += sum(max(0, one.blind - one.bet) for one in hand.seats if one.all_in)
    return max(hand.round.bet + pot, _least_total(hand))


def raises_in_words(hand: Hand, seat: Seat) -> object:
    totals = [Money(total) for total in raises_to(hand)]
    if hand.rules.structure == "pot_limit":
        return Phrase("{least} to {most}", least=totals[0], most=Money(pot_limit(hand, seat)))
    return any_of(*totals) if hand.rules.is_limit else Phrase("{least} or more", least=totals[0])


def openings_in_words(hand: Hand, seat: Seat) -> object:
    """Return the amounts for which a forced opening can be made."""
    raises = raises_in_words(hand, seat)
    return any_of(Money(hand.rules.bring_in), raises) if is_bring_in_due(hand) else raises


def to_call(hand: Hand, seat: Seat) -> int:
    return seat.at_most(hand.round.bet - seat.bet)


def why_no_raise(hand: Hand, seat: Seat) -> Refusal | None:
    """Return a refusal if the betting is capped, or has not been reopened for this seat."""
    round = hand.round
    if round.capped:
        return refusals.BETTING_CAPPED(seat=seat.number)
    if seat.acted_at is not None:
        grown = round.bet - (seat.acted_at if seat.acted_at > round.bring_in else 0)
        if (2 * grown if hand.rules.is_limit else grown) < open_sizes(hand)[0]:
            return refusals.BETTING_NOT_REOPENED(seat=seat.number)
    return None


def why_wrong_size(hand: Hand, seat: Seat, to: int, all_in: bool) -> Refusal | None:
    """Return a refusal if `to` is not a legal total for this seat's bet or raise."""
    structure = hand.rules.structure
    if structure == "limit":
        totals = raises_to(hand)
        reason, is_legal = refusals.WRONG_SIZE, to in totals or (all_in and to < totals[-1])
    else:
        reason, is_legal = refusals.TOO_SMALL, all_in or to >= _least_total(hand)
    if structure == "pot_limit":
        reason, is_legal = refusals.OUTSIDE_THE_POT_LIMIT, is_legal and to <= pot_limit(hand, seat)
    if is_legal:
        return None
    return reason(seat=seat.number, amounts=raises_in_words(hand, seat), amount=Money(to))


def opener(hand: Hand) -> Seat | None:
    """Return the seat with the high or low card, while the first street waits for its opening."""
    round, is_forced = hand.round, hand.variant.streets[0].opening in _FORCED_OPENINGS
    if hand.street or round.bet or round.opening_waived or not is_forced:
        return None
    return leader(hand) if round.opener is None else hand.seats[round.opener]


def is_bring_in_due(hand: Hand) -> bool:
    return hand.variant.forced_bets == "bring_in" and opener(hand) is not None


def why_must_open(hand: Hand, seat: Seat, *, folding: bool) -> Refusal | None:
    """Return a refusal if this seat must open the betting instead of checking or folding."""
    forced = opener(hand)
    if forced is None:
        return None
    must_open, must_open_or_fold = _FORCED_OPENINGS[hand.this_street.opening]
    if forced.place == seat.place:
        return must_open(seat=seat.number, amounts=openings_in_words(hand, seat))
    if not folding and (forced.all_in or not forced.live):
        return must_open_or_fold(seat=seat.number, amounts=openings_in_words(hand, seat))
    return None


def raise_the_bet(hand: Hand, seat: Seat, to: int) -> None:
    """Make the street's bet `to`, whether or not this seat's raise is a full wager."""
    round = hand.round
    added = _count_limit_wager(hand, to) if hand.rules.structure == "limit" else to - _wagered(hand)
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
