"""Handles the betting actions: check, call, fold, bring-in, bet and all-in."""

from dealing.phrases import Money
from dealing.poker import refusals
from dealing.poker.commands import Action, AllIn, Bet, BringIn, Check, Fold, SeatCommand
from dealing.poker.engine.dead_hands import check_cards_do_not_speak
from dealing.poker.engine.gestures import why_held
from dealing.poker.engine.hand import BETTING, DEALING, SHOWDOWN, Hand
from dealing.poker.engine.limits import (
    is_bring_in_due,
    opener,
    raise_the_bet,
    to_call,
    why_must_open,
    why_no_raise,
    why_wrong_size,
)
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat
from dealing.refusals import check_whole_chips


def check(hand: Hand, command: Check) -> None:
    seat = _acting_seat(hand, command, "check")
    if seat.bet < hand.round.bet:
        raise refusals.FACING_A_BET(seat=seat.number, amount=Money(to_call(hand, seat)))
    if hand.street == 0:
        _pass_the_opening(hand, seat, command)
    if hand.round.shows_first is None:
        hand.round.shows_first = seat.place
    _record_action(hand, seat)


def call(hand: Hand, command: SeatCommand) -> None:
    """Match the bet, for a call or for an attempted raise that counts as one."""
    seat = _acting_seat(hand, command, "call")
    owed = to_call(hand, seat)
    if not owed:
        raise refusals.NOTHING_TO_CALL(seat=seat.number)
    seat.put_in(owed)
    hand.round.has_chips = True
    _record_action(hand, seat)


def bring_in(hand: Hand, command: BringIn) -> None:
    seat = _acting_seat(hand, command, "bet")
    if not is_bring_in_due(hand):
        raise refusals.NO_BRING_IN_DUE(next=prompt(hand))
    _bring_in(hand, seat, seat.at_most(hand.rules.bring_in))


def _bring_in(hand: Hand, seat: Seat, amount: int) -> None:
    seat.put_in(amount)
    is_called_in_full = hand.rules.short_forced_bet == "call_in_full"
    hand.round.bet = hand.round.bring_in = hand.rules.bring_in if is_called_in_full else amount
    hand.round.is_short = amount < hand.round.bet
    _record_action(hand, seat, is_opening_bet=True)


def fold(hand: Hand, command: Fold) -> None:
    seat = hand.live_seat(command.seat)
    check_cards_do_not_speak(hand, seat)
    if hand.phase != SHOWDOWN:
        _acting_seat(hand, command, "fold")
        if hand.street == 0:
            _pass_the_opening(hand, seat, command)
        acted_at = seat.acted_at
        _record_action(hand, seat)
        if seat.bet < hand.round.bet:
            seat.acted_at = acted_at  # a hand that is retrieved has the choices that it had
    hand.kill(seat)


def bet(hand: Hand, command: Bet) -> None:
    seat = _acting_seat(hand, command)
    to, most = command.to, seat.most
    if most is not None and to > most:
        raise refusals.NOT_ENOUGH_CHIPS(seat=seat.number, amount=Money(most))
    _wager(hand, seat, command, to, to == most)


def all_in(hand: Hand, command: AllIn) -> None:
    seat = _acting_seat(hand, command)
    if seat.most is not None and command.to not in (None, seat.most):
        raise refusals.NOT_THE_STACK(seat=seat.number, amount=Money(seat.most))
    _wager(hand, seat, command, seat.most or command.to or 0, is_all_in=True)


def _acting_seat(hand: Hand, command: SeatCommand, action: Action | None = None) -> Seat:
    """Return the command's seat, after checking that it may act and is held to nothing else.

    A wager passes no `action`, because what it counts as depends on its amount.
    """
    if command.seat != hand.to_act or hand.phase != BETTING:
        _check_out_of_turn(hand, command)
    seat = hand.seats[hand.places[command.seat]]
    if seat.held_to and action:
        _check_not_held(hand, seat, action)
    return seat


def _check_out_of_turn(hand: Hand, command: SeatCommand) -> None:
    """Refuse an action out of turn, or flag it if it is entered as played and can stand."""
    seat = hand.live_seat(command.seat)
    if hand.round.canceled:
        raise hand.round.canceled(next=prompt(hand))
    if hand.phase == BETTING:
        refusal = refusals.NOT_YOUR_TURN(seat=seat.number, next=prompt(hand))
    else:
        refusal = refusals.NOT_BETTING(next=prompt(hand))
    is_early_bet = (
        isinstance(command, Bet | AllIn)
        and hand.phase == DEALING
        and hand.street == 0
        and not hand.is_between_streets
    )
    if seat not in hand.able or not (hand.phase == BETTING or is_early_bet):
        raise refusal
    hand.refuse_unless_as_played(command, refusal)
    if is_early_bet:
        hand.round.cut_short = True


def _check_not_held(hand: Hand, seat: Seat, *actions: Action) -> None:
    if refusal := why_held(hand, seat, *actions):
        raise refusal


def _pass_the_opening(hand: Hand, seat: Seat, command: Check | Fold) -> None:
    """Check that this seat may decline a forced opening, and record that it did."""
    forced = opener(hand)
    if forced is None:
        return
    if refusal := why_must_open(hand, seat, folding=isinstance(command, Fold)):
        hand.refuse_unless_as_played(command, refusal)
        hand.round.opening_waived = True
    else:
        hand.round.opener = forced.place


def _wager(hand: Hand, seat: Seat, command: Bet | AllIn, to: int, is_all_in: bool) -> None:
    if is_all_in and is_bring_in_due(hand) and 0 < to <= hand.rules.bring_in:
        hand.check_whole_chips(to)
        _bring_in(hand, seat, to)
        seat.all_in = True
        return
    is_raise = to > hand.round.bet
    if is_all_in and not is_raise:
        # A short all-in is all that the seat can do toward either a call or a bet.
        _check_not_held(hand, seat, "call", "bet")
    else:
        if seat.held_to:
            _check_not_held(hand, seat, "bet")
        if refusal := why_no_raise(hand, seat):
            hand.refuse_unless_as_played(command, refusal)
        if refusal := why_wrong_size(hand, seat, to, is_all_in):
            hand.refuse_unless_as_played(command, refusal)
    check_whole_chips(to, hand.rules.chip)
    if to <= seat.bet:
        raise refusals.NOTHING_ADDED(seat=seat.number, amount=Money(seat.bet))
    is_opening_bet = not hand.round.bet
    if is_raise:
        raise_the_bet(hand, seat, to)
    seat.put_in(to - seat.bet)
    if is_all_in:
        seat.all_in = True
    if not is_opening_bet:
        hand.round.has_chips = True
    _record_action(hand, seat, is_opening_bet)


def _record_action(hand: Hand, seat: Seat, is_opening_bet: bool = False) -> None:
    round = hand.round
    seat.acted_at = round.bet
    if seat.may_declare or seat.held_to:
        seat.may_declare, seat.held_to = False, None
    if not is_opening_bet:
        round.actions += 1
    if seat.number != hand.to_act and hand.phase == BETTING:
        round.last_place = hand.seat_to_act.place - 1  # the turn stays with the skipped seat
    else:
        round.last_place = seat.place
