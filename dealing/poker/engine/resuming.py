"""Works out how far a street's betting has got, from the bets that lie on the table.

The bets do not always show every raise that led to them. The round is then set up to allow
whatever might be legal, because a referee who did not see the play must not refuse a fair bet.
"""

from itertools import takewhile

from dealing.poker import refusals
from dealing.poker.commands import PickUp
from dealing.poker.engine.hand import BETTING, Hand
from dealing.poker.engine.limits import SEATS_FOR_A_CAP, open_sizes
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.turn import advance, leader


def resume_betting(hand: Hand, command: PickUp) -> None:
    """Set the round's bet, its turn and who has acted, given the seats' cards and bets."""
    round, has_blinds = hand.round, hand.this_street.opening == "after_blinds"
    round.bet = max(seat.bet for seat in hand.seats)
    if round.bet and hand.street == 0 and hand.rules.short_forced_bet == "call_in_full":
        round.bet = max(round.bet, hand.rules.big_blind, hand.rules.bring_in)
        round.is_short = all(seat.bet < round.bet for seat in hand.seats)
    if round.bet:
        _resume_wagers(hand)
    if short := next((seat for seat in hand.live if len(seat.cards) < hand.cards_due), None):
        if command.betting_over or (round.bet and not has_blinds):
            raise refusals.BETS_DURING_THE_DEAL(seat=short.number)
        return
    if len(hand.board) < hand.board_due:
        if round.bet or command.betting_over:
            raise refusals.BETS_BEFORE_THE_BOARD()
        return
    owing = [seat for seat in hand.able if seat.bet < round.bet]
    if command.betting_over and owing and hand.live_count > 1:
        raise refusals.STILL_OWES(seat=owing[0].number)
    if round.bet:
        _resume_turn(hand, command, owing)
    else:
        _resume_checks(hand, command)
    if hand.street == 0:  # only here does the number of actions decide a ruling
        acted = [seat for seat in hand.seats if seat.acted_at is not None or not seat.live]
        opening_bets = int(round.bet > 0 and not has_blinds)
        round.actions = len(acted) - opening_bets
        round.has_chips = sum(bool(seat.acted_at and seat.live) for seat in acted) > opening_bets
    advance(hand)
    if hand.phase == BETTING and command.to_act not in (None, hand.to_act):
        raise refusals.CANNOT_BE_NEXT(seat=command.to_act)


def _resume_checks(hand: Hand, command: PickUp) -> None:
    order = list(hand.clockwise_from(leader(hand).place))
    if command.betting_over:
        checked = order
    elif command.checked is not None:
        checked = [hand.live_seat(number) for number in command.checked]
    else:
        checked = _passed(hand, command)
    checked = [seat for seat in checked if seat in hand.able]
    for seat in checked:
        seat.acted_at = 0
    if checked:
        hand.round.shows_first, hand.round.last_place = checked[0].place, checked[-1].place
        hand.round.opening_waived = True
    if command.to_act and (next_seat := hand.live_seat(command.to_act)) is not order[0]:
        hand.round.last_place = next_seat.place - 1


def _resume_turn(hand: Hand, command: PickUp, owing: list[Seat]) -> None:
    """Give the turn to the first seat that owes chips after those that have matched the bet."""
    for seat in hand.seats:
        seat.acted_at = None if _is_only_a_blind(hand, command, seat) else seat.bet or None
    highest = max(seat.bet for seat in hand.seats)
    matched = [seat for seat in hand.seats if seat.bet == highest]
    after_the_bet = [seat for seat in hand.clockwise_from(matched[0].place) if seat in owing]
    if command.to_act:
        next_seat = hand.live_seat(command.to_act)
    elif not any(seat.acted_at for seat in hand.seats):  # only the blinds are out
        next_seat = leader(hand)
    else:
        next_seat = after_the_bet[0] if owing else leader(hand)
    hand.round.last_place = next_seat.place - 1
    bettor = next(seat for seat in hand.clockwise_from(next_seat.place) if seat in matched)
    hand.round.shows_first = bettor.place


def _is_only_a_blind(hand: Hand, command: PickUp, seat: Seat) -> bool:
    """Return whether the seat's bet is its blind, so that it has yet to act."""
    if hand.this_street.opening != "after_blinds" or command.betting_over:
        return False
    if seat.bet < hand.round.bet:
        return seat.bet <= seat.blind
    # A seat that is next although it has matched the bet must have posted it, or straddled.
    has_the_option = seat.number == command.to_act
    return has_the_option or (seat.bet <= seat.blind and seat not in _passed(hand, command))


def _passed(hand: Hand, command: PickUp) -> list[Seat]:
    """Return the seats from the first to act up to the one that is next, if that is given."""
    order = hand.clockwise_from(leader(hand).place)
    return list(takewhile(lambda seat: command.to_act not in (None, seat.number), order))


def _resume_wagers(hand: Hand) -> None:
    """Set the size of the last raise and, in limit, how many full wagers there were at least."""
    round, rules = hand.round, hand.rules
    if hand.street == 0:
        round.bring_in = min(rules.bring_in, round.bet)
    # A bring-in is no wager, and a small blind does not count toward the cap.
    has_small_blind = hand.street == 0 and rules.is_limit and rules.small_blind < rules.big_blind
    forced = rules.small_blind if has_small_blind else 0
    bets = (round.bet, *(seat.bet for seat in hand.seats))
    levels = sorted({0, *(bet for bet in bets if bet > max(forced, round.bring_in))})
    if len(levels) == 1:
        return
    if not rules.is_limit:
        round.largest_raise = levels[-1] - levels[-2]
        return
    sizes = open_sizes(hand)
    all_in_at = {seat.bet for seat in hand.live if seat.all_in}
    full = [level for level in levels if level not in all_in_at or level % sizes[0] == 0]
    for level in levels[levels.index(full[-1]) :]:
        if 2 * (level - full[-1]) >= sizes[0]:  # an all-in of half a bet counts as a full one
            full.append(level)
    if full[-1]:
        round.full_wager = full[-1]
        round.largest_raise = full[-1] - levels[levels.index(full[-1]) - 1]
        round.full_wagers = max(-(-full[-1] // sizes[-1]), len(set(full[1:]) - all_in_at))
        if hand.street == 0 and rules.straddle != "none":  # one of them may have been a straddle
            round.full_wagers = max(1, round.full_wagers - 1)
    has_cap = rules.heads_up_cap or len(hand.able) >= SEATS_FOR_A_CAP
    round.capped = has_cap and round.full_wagers > rules.max_raises
