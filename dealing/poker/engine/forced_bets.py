"""Starts a hand with its antes and blinds, and handles the straddle."""

from collections.abc import Sequence
from operator import attrgetter

from dealing.frozen_dict import FrozenDict
from dealing.game import Entrant, PotFee
from dealing.phrases import Money
from dealing.poker import refusals
from dealing.poker.commands import Straddle
from dealing.poker.engine.hand import Hand, Pot
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.turn import advance
from dealing.poker.rules import PokerRules
from dealing.poker.variant import Variant


def new_hand(
    variant: Variant, rules: PokerRules, entrants: Sequence[Entrant], pot_fee: PotFee | None
) -> Hand:
    """Return a new hand, with the collection, the antes and the blinds taken."""
    if not variant.from_the_button:
        entrants = sorted(entrants, key=attrgetter("seat"))
    seats, places, dead = [], {}, 0
    for place, entrant in enumerate(entrants):
        fee = entrant.fee(rules.collection)
        ante, stack = rules.ante if entrant.ante is None else entrant.ante, entrant.stack
        if stack is not None:
            ante = min(ante, stack - fee)
            stack -= fee + ante
        seat = Seat(entrant.seat, place, fee, stack, ante, all_in=stack == 0)
        if entrant.dead:
            seat.put_in(seat.at_most(entrant.dead))
            seat.gathered, seat.bet = seat.bet, 0
            dead += seat.gathered
        seats.append(seat)
        places[entrant.seat] = place
    hand = Hand(
        variant,
        rules,
        tuple(seats),
        FrozenDict(places),
        tuple(entrants),
        len(seats),
        pot_fee,
        rules.bet_sizes,
        variant.hole_counts[0],
        variant.board_counts[0],
        len(variant.streets) - 1,
        to_act=seats[0].number,
        gathered=(Pot(dead, tuple(places)),) if dead else (),
    )
    if variant.forced_bets == "blinds":
        _assign_blinds(hand)
        post_blinds(hand)
        advance(hand)
    return hand


def _assign_blinds(hand: Hand) -> None:
    """Give each seat the blind that its entrant names or, if none does, that of its position."""
    blinds = [entrant.blind for entrant in hand.entrants]
    if not any(blind is not None for blind in blinds):
        blinds[:2] = hand.rules.small_blind, hand.rules.big_blind
        if len(blinds) == 2:  # heads-up, the button has the small blind
            blinds.reverse()
    amounts = [blind or 0 for blind in blinds]
    biggest = [place for place, amount in enumerate(amounts) if amount == max(amounts)]
    is_heads_up = len(amounts) == 2 and max(amounts)
    hand.last_blind = biggest[0] if is_heads_up else biggest[-1]
    for seat, entrant, amount in zip(hand.seats, hand.entrants, amounts, strict=True):
        seat.blind = amount + entrant.post


def post_blinds(hand: Hand) -> None:
    """Put each live seat's blind in front of it. The biggest counts as the street's first bet."""
    for seat in hand.live:
        seat.put_in(seat.at_most(seat.blind))
    _set_the_blind(hand)
    hand.round.full_wagers = int(hand.round.full_wager > 0)
    hand.round.capped = hand.rules.is_limit and hand.round.full_wagers > hand.rules.max_raises


def _set_the_blind(hand: Hand) -> None:
    round, due = hand.round, max(seat.blind for seat in hand.seats)
    posted = max(seat.bet for seat in hand.seats)
    round.bet = due if hand.rules.short_forced_bet == "call_in_full" else posted
    round.largest_raise, round.is_short = round.bet, posted < round.bet
    is_full_wager = 2 * round.bet >= hand.bet_sizes[0]
    round.full_wager = round.bet if is_full_wager else 0


def take_back_blinds(hand: Hand) -> None:
    """Return the blinds, live and dead, to the stacks that they came from."""
    for seat in hand.seats:
        if posted := seat.bet + seat.gathered:
            seat.stack, seat.paid, seat.all_in = seat.stack_with(posted), seat.paid - posted, False
            seat.bet = seat.gathered = 0
    hand.gathered = ()


def straddle(hand: Hand, command: Straddle) -> None:
    """Post a blind that acts last before the flop, and does not count toward the cap."""
    seat = hand.live_seat(command.seat)
    if hand.moves:
        raise refusals.TOO_LATE_TO_STRADDLE()
    if not may_straddle(hand, seat):
        hand.refuse_unless_as_played(command, refusals.CANNOT_STRADDLE(seat=seat.number))
    usual = usual_straddle(hand)
    to = usual if command.to is None else command.to
    if to != usual:
        hand.refuse_unless_as_played(command, refusals.WRONG_STRADDLE(amount=Money(usual)))
    hand.check_whole_chips(to)
    if to <= hand.round.bet:
        raise refusals.WRONG_STRADDLE(amount=Money(usual))
    if seat.most is not None and to > seat.most:
        raise refusals.NOT_ENOUGH_CHIPS(seat=seat.number, amount=Money(seat.most))
    seat.put_in(to - seat.bet)
    seat.blind, hand.last_blind = to, seat.place
    hand.straddles += 1
    _set_the_blind(hand)


def usual_straddle(hand: Hand) -> int:
    return 2 * hand.round.bet


def may_straddle(hand: Hand, seat: Seat) -> bool:
    """Return whether the table's option lets this seat straddle. A hand has one at most."""
    if hand.straddles or len(hand.seats) == 2 or seat.place <= hand.last_blind:
        return False
    is_under_the_gun = seat.place == hand.last_blind + 1
    return hand.rules.straddle == "any_seat" or (hand.rules.straddle != "none" and is_under_the_gun)
