"""The betting actions. Each is handed a draft, and changes it after its last refusal."""

from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import Action, AllIn, Bet, Call, Check, Fold, SeatCommand
from dealing.mexican_poker.dead_hands import check_cards_do_not_speak
from dealing.mexican_poker.gestures import why_held
from dealing.mexican_poker.hand import BETTING, DEALING, FIRST_STREET, SHOWDOWN, Hand, Seat
from dealing.mexican_poker.limits import (
    opener,
    raise_the_bet,
    to_call,
    why_must_open,
    why_no_raise,
    why_wrong_size,
)
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.turn import MoveOn, advance, pass_the_turn, to_the_betting
from dealing.phrases import Money
from dealing.refusals import check_whole_chips


def check(hand: Hand, command: Check) -> Hand:
    hand, seat = _take_turn(hand, command, "check")
    if seat.bet < hand.round.bet:
        raise refusals.FACING_A_BET(seat=seat.number, amount=Money(to_call(hand, seat)))
    if hand.street == FIRST_STREET:
        hand = _pass_the_opening(hand, seat, command)
    if hand.round.shows_first is None:
        hand.round.shows_first = seat.place
    return _acted(hand, seat, pass_the_turn)


def call(hand: Hand, command: Call) -> Hand:
    hand, seat = _take_turn(hand, command, "call")
    owed = to_call(hand, seat)
    if not owed:
        raise refusals.NOTHING_TO_CALL(seat=seat.number)
    _put_in(seat, owed)
    return _acted(hand, seat, pass_the_turn)


def fold(hand: Hand, command: Fold) -> Hand:
    seat = hand.live_seat(command.seat)
    check_cards_do_not_speak(hand, seat)
    if hand.phase == SHOWDOWN:
        hand.give_up(seat)
        return advance(hand)
    hand, seat = _take_turn(hand, command, "fold")
    if hand.street == FIRST_STREET:
        hand = _pass_the_opening(hand, seat, command)
    hand.give_up(seat)
    acted_at = seat.acted_at if seat.bet < hand.round.bet else hand.round.bet
    leaves_two_to_act = len(hand.queue) > 2  # a seat that is left alone may need no turn
    hand = _acted(hand, seat, pass_the_turn if leaves_two_to_act else advance)
    seat.acted_at = acted_at  # if it is retrieved, it has the choices that it had
    return hand


def bet(hand: Hand, command: Bet) -> Hand:
    hand, seat = _take_turn(hand, command)
    to, most = command.to, seat.most
    if most is not None and to > most:
        raise refusals.NOT_ENOUGH_CHIPS(seat=seat.number, amount=Money(most))
    return _wager(hand, seat, command, to, to == most)


def all_in(hand: Hand, command: AllIn) -> Hand:
    hand, seat = _take_turn(hand, command)
    if seat.most is not None and command.to not in (None, seat.most):
        raise refusals.NOT_THE_STACK(seat=seat.number, amount=Money(seat.most))
    return _wager(hand, seat, command, seat.most or command.to or 0, is_all_in=True)


def _take_turn(hand: Hand, command: SeatCommand, action: Action | None = None) -> tuple[Hand, Seat]:
    """A wager names no `action`: what it counts as depends on its amount."""
    if command.seat == hand.to_act and hand.phase == BETTING:
        seat = hand.seats[hand.queue[0]]
    else:
        hand, seat = _out_of_turn(hand, command)
    if seat.held_to and action:
        _check_not_held(hand, seat, action)
    return hand, seat


def _out_of_turn(hand: Hand, command: SeatCommand) -> tuple[Hand, Seat]:
    seat = hand.live_seat(command.seat)
    if hand.round.cancelled:
        raise refusals.NO_BETTING_THIS_STREET(next=prompt(hand))
    is_able = seat in hand.able
    if hand.phase == BETTING:
        refusal = refusals.NOT_YOUR_TURN(seat=seat.number, next=prompt(hand))
        if not is_able:
            raise refusal
        return hand.unless_as_played(command, refusal), seat
    refusal = refusals.NOT_BETTING(next=prompt(hand))
    in_first_deal = (
        hand.phase == DEALING and hand.street == FIRST_STREET and not hand.is_between_streets
    )
    if not (in_first_deal and is_able and isinstance(command, Bet | AllIn)):
        raise refusal
    return hand.unless_as_played(command, refusal).with_round(cut_short=True), seat


def _check_not_held(hand: Hand, seat: Seat, *actions: Action) -> None:
    if refusal := why_held(hand, seat, *actions):
        raise refusal


def _pass_the_opening(hand: Hand, seat: Seat, command: Check | Fold) -> Hand:
    high = opener(hand)
    if high is None:
        return hand
    if refusal := why_must_open(hand, seat, folding=isinstance(command, Fold)):
        return hand.unless_as_played(command, refusal).with_round(opening_waived=True)
    return hand.with_round(opener=high.place)


def _wager(hand: Hand, seat: Seat, command: Bet | AllIn, to: int, is_all_in: bool) -> Hand:
    is_raise = to > hand.round.bet
    if is_all_in and not is_raise:
        _check_not_held(hand, seat, "call", "bet")  # it is all that the seat can do toward either
    else:
        if seat.held_to:
            _check_not_held(hand, seat, "bet")
        if refusal := why_no_raise(hand, seat):
            hand = hand.unless_as_played(command, refusal)
        if refusal := why_wrong_size(hand, seat, to, is_all_in):
            hand = hand.unless_as_played(command, refusal)
    check_whole_chips(to, hand.rules.chip)
    if to <= seat.bet:
        raise refusals.NOTHING_ADDED(seat=seat.number, amount=Money(seat.bet))
    is_opening_bet = not hand.round.bet
    if is_raise:
        raise_the_bet(hand, seat, to)
    _put_in(seat, to - seat.bet)
    if is_all_in:
        seat.all_in = True
    return _acted(hand, seat, to_the_betting, is_opening_bet)


def _put_in(seat: Seat, amount: int) -> None:
    seat.bet += amount
    seat.paid += amount
    if seat.stack is not None:
        seat.stack -= amount
        seat.all_in = seat.stack == 0


def _acted(hand: Hand, seat: Seat, move_on: MoveOn, is_opening_bet: bool = False) -> Hand:
    """Note the seat's action. `move_on` is the short way on, for when nothing is irregular."""
    round = hand.round
    seat.acted_at = round.bet
    seat.may_declare = False
    seat.held_to = None
    if not is_opening_bet:
        round.actions += 1
    if seat.number != hand.to_act and hand.phase == BETTING:
        round.last_place = hand.queue[0] - 1  # the turn stays with the seat that was skipped
        return advance(hand)
    round.last_place = seat.place
    return advance(hand) if round.cut_short else move_on(hand)
