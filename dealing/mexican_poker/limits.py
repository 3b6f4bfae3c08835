"""How much may be bet, by whom, and what a wager does to the round."""

from msgspec.structs import replace

from dealing.mexican_poker import grounds
from dealing.mexican_poker.hand import FIRST_STREET, Hand, Round, Seat
from dealing.mexican_poker.turn import leader
from dealing.refusals import Refusal
from dealing.words import Money, Phrase, any_of

SEATS_FOR_A_CAP = 3


def open_sizes(hand: Hand) -> tuple[int, ...]:
    """What a full bet or raise adds now; in no-limit, the least that it adds."""
    rules, largest = hand.rules, hand.round.largest_raise
    if not rules.is_limit:
        return (max(rules.small_bet, largest),)
    sizes = rules.sizes(hand.street)
    return sizes[-1:] if largest >= sizes[-1] else sizes


def raises_to(hand: Hand) -> list[int]:
    """The totals of a full bet or raise; in no-limit, the least one."""
    base = hand.round.full_wager if hand.rules.is_limit else hand.round.bet
    return [base + size for size in open_sizes(hand)]


def raises_in_words(hand: Hand) -> object:
    totals = [Money(total) for total in raises_to(hand)]
    return any_of(*totals) if hand.rules.is_limit else Phrase("{least} or more", least=totals[0])


def to_call(hand: Hand, seat: Seat) -> int:
    owed = hand.round.bet - seat.bet
    return owed if seat.stack is None else min(owed, seat.stack)


def why_no_raise(hand: Hand, seat: Seat) -> Refusal | None:
    if hand.round.capped:
        return grounds.BETTING_CAPPED(seat=seat.number)
    if seat.acted_at is not None:
        grown, size = hand.round.bet - seat.acted_at, open_sizes(hand)[0]
        if (2 * grown if hand.rules.is_limit else grown) < size:
            return grounds.BETTING_NOT_REOPENED(seat=seat.number)
    return None


def why_wrong_size(hand: Hand, seat: Seat, to: int, *, all_in: bool) -> Refusal | None:
    totals = raises_to(hand)
    if hand.rules.is_limit:
        if to in totals or (all_in and to < totals[-1]):
            return None
        ground = grounds.WRONG_SIZE
    else:
        if all_in or to >= totals[0]:
            return None
        ground = grounds.TOO_SMALL
    return ground(seat=seat.number, amounts=raises_in_words(hand), amount=Money(to))


def opener(hand: Hand) -> Seat | None:
    """The high card, for as long as second street waits for its opening bet."""
    round = hand.round
    if hand.street != FIRST_STREET or round.bet or round.opening_waived:
        return None
    return leader(hand.street, hand.live) if round.opener is None else hand.seats[round.opener]


def why_must_open(hand: Hand, seat: Seat, *, folding: bool) -> Refusal | None:
    high = opener(hand)
    if high is None:
        return None
    if high.place == seat.place:
        return grounds.MUST_OPEN(seat=seat.number, amounts=raises_in_words(hand))
    if not folding and (high.all_in or not high.live):
        return grounds.MUST_OPEN_OR_FOLD(seat=seat.number, amounts=raises_in_words(hand))
    return None


def raised(hand: Hand, seat: Seat, to: int) -> Round:
    """The round once this seat has made the bet `to`, whether or not that is a full wager."""
    rules, round = hand.rules, hand.round
    if not rules.is_limit:
        largest = max(round.largest_raise, to - round.bet)
        return replace(round, bet=to, largest_raise=largest, shows_first=seat.place)
    added = to - round.full_wager
    if 2 * added < open_sizes(hand)[0]:
        return replace(round, bet=to, shows_first=seat.place)
    reaches_cap = round.full_wagers == rules.max_raises and len(hand.able) >= SEATS_FOR_A_CAP
    return replace(
        round,
        bet=to,
        full_wager=to,
        full_wagers=round.full_wagers + 1,
        largest_raise=max(round.largest_raise, added),
        capped=round.capped or reaches_cap,
        shows_first=seat.place,
    )
