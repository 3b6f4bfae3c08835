"""The betting actions."""

from msgspec.structs import replace

from dealing.mexican_poker import grounds
from dealing.mexican_poker.commands import Action, AllIn, Bet, Call, Check, Fold, SeatCommand
from dealing.mexican_poker.dead_hands import check_cards_do_not_speak
from dealing.mexican_poker.gestures import why_held
from dealing.mexican_poker.hand import (
    BETTING,
    DEALING,
    FIRST_STREET,
    SHOWDOWN,
    Hand,
    Round,
    Seat,
)
from dealing.mexican_poker.limits import (
    opener,
    raised,
    to_call,
    why_must_open,
    why_no_raise,
    why_wrong_size,
)
from dealing.mexican_poker.prompt import prompt
from dealing.words import Money


def check(hand: Hand, command: Check) -> Hand:
    hand, seat = _take_turn(hand, command)
    _check_not_held(hand, seat, "check")
    if owed := to_call(hand, seat):
        raise grounds.FACING_A_BET(seat=seat.number, amount=Money(owed))
    hand = _pass_the_opening(hand, seat, command)
    if hand.round.shows_first is None:
        hand = hand.with_round(shows_first=seat.place)
    return _acted(hand, seat, seat.bet, hand.round, is_plain=True)


def call(hand: Hand, command: Call) -> Hand:
    hand, seat = _take_turn(hand, command)
    _check_not_held(hand, seat, "call")
    owed = to_call(hand, seat)
    if not owed:
        raise grounds.NOTHING_TO_CALL(seat=seat.number)
    return _acted(hand, seat, seat.bet + owed, hand.round, is_plain=True)


def fold(hand: Hand, command: Fold) -> Hand:
    seat = hand.live_seat(command.seat)
    check_cards_do_not_speak(hand, seat)
    if hand.phase == SHOWDOWN:
        return hand.without(seat)
    hand, seat = _take_turn(hand, command)
    _check_not_held(hand, seat, "fold")
    hand = _pass_the_opening(hand, seat, command)
    hand = _acted(hand, seat, seat.bet, hand.round)
    folded = hand.seats[seat.place]
    if seat.bet < hand.round.bet:  # if it is retrieved, it has the choices that it had
        folded = replace(folded, acted_at=seat.acted_at)
    return hand.without(folded)


def bet(hand: Hand, command: Bet) -> Hand:
    hand, seat = _take_turn(hand, command)
    if seat.most is not None and command.to > seat.most:
        raise grounds.NOT_ENOUGH_CHIPS(seat=seat.number, amount=Money(seat.most))
    return _wager(hand, seat, command, command.to, is_all_in=command.to == seat.most)


def all_in(hand: Hand, command: AllIn) -> Hand:
    hand, seat = _take_turn(hand, command)
    if seat.most is not None and command.to not in (None, seat.most):
        raise grounds.NOT_THE_STACK(seat=seat.number, amount=Money(seat.most))
    return _wager(hand, seat, command, seat.most or command.to or 0, is_all_in=True)


def _take_turn(hand: Hand, command: SeatCommand) -> tuple[Hand, Seat]:
    if hand.phase == BETTING and command.seat == hand.to_act:
        return hand, hand.seats[hand.queue[0]]
    seat = hand.live_seat(command.seat)
    if hand.round.cancelled:
        raise grounds.NO_BETTING_THIS_STREET(next=prompt(hand))
    is_able = seat in hand.able
    if hand.phase == BETTING:
        refusal = grounds.NOT_YOUR_TURN(seat=seat.number, next=prompt(hand))
        if not is_able:
            raise refusal
        return hand.unless_as_played(command, refusal), seat
    refusal = grounds.NOT_BETTING(next=prompt(hand))
    in_first_deal = (
        hand.phase == DEALING and hand.street == FIRST_STREET and not hand.is_between_streets
    )
    if not (in_first_deal and is_able and isinstance(command, Bet | AllIn)):
        raise refusal
    return hand.unless_as_played(command, refusal).with_round(cut_short=True), seat


def _check_not_held(hand: Hand, seat: Seat, *actions: Action) -> None:
    if seat.held_to and (refusal := why_held(hand, seat, *actions)):
        raise refusal


def _pass_the_opening(hand: Hand, seat: Seat, command: Check | Fold) -> Hand:
    high = opener(hand)
    if high is None:
        return hand
    if refusal := why_must_open(hand, seat, folding=isinstance(command, Fold)):
        return hand.unless_as_played(command, refusal).with_round(opening_waived=True)
    return hand.with_round(opener=high.place)


def _wager(hand: Hand, seat: Seat, command: Bet | AllIn, to: int, *, is_all_in: bool) -> Hand:
    is_raise = to > hand.round.bet
    if is_all_in and not is_raise:
        _check_not_held(hand, seat, "call", "bet")  # it is all that the seat can do toward either
    else:
        _check_not_held(hand, seat, "bet")
        if refusal := why_no_raise(hand, seat):
            hand = hand.unless_as_played(command, refusal)
        if refusal := why_wrong_size(hand, seat, to, all_in=is_all_in):
            hand = hand.unless_as_played(command, refusal)
    hand.check_whole_chips(to)
    if to <= seat.bet:
        raise grounds.NOTHING_ADDED(seat=seat.number, amount=Money(seat.bet))
    round = raised(hand, seat, to) if is_raise else hand.round
    return _acted(hand, seat, to, round, is_all_in=is_all_in)


def _acted(
    hand: Hand,
    seat: Seat,
    to: int,
    round: Round,
    *,
    is_all_in: bool = False,
    is_plain: bool = False,
) -> Hand:
    """Bring the seat's bet up to `to`. A plain check or call leaves the same others to act."""
    added = to - seat.bet
    stack = None if seat.stack is None else seat.stack - added
    seat = replace(
        seat,
        stack=stack,
        paid=seat.paid + added,
        bet=to,
        all_in=is_all_in or stack == 0,
        acted_at=round.bet,
        may_declare=False,
        held_to=None,
    )
    is_opening_bet = to > 0 and hand.round.bet == 0
    skipped_nobody = seat.number == hand.to_act or hand.phase != BETTING
    last_place = seat.place if skipped_nobody else hand.queue[0] - 1
    round = replace(round, last_place=last_place, actions=round.actions + (not is_opening_bet))
    passes_on = is_plain and skipped_nobody and not round.cut_short
    queue = (passes_on and hand.queue[1:]) or hand.queue
    to_act = hand.seats[queue[0]].number
    return replace(hand, seats=hand.seats_with(seat), round=round, queue=queue, to_act=to_act)
