"""Lists the commands that may come next.

Each move in turn is tried on a copy of the hand. Some fifty more commands are possible out of turn,
which is too many to try after every command, so those are picked by their handlers' conditions.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import get_args

from dealing.cards import UNSEEN, Card
from dealing.commands import Abandoned, Command, Foul, Misdeal
from dealing.fields import MAX_CENTS
from dealing.game import Offer
from dealing.poker import commands as c
from dealing.poker.engine.cards import down_card_or_spare, spare_card
from dealing.poker.engine.dead_hands import cards_speak, is_too_late_to_retrieve
from dealing.poker.engine.dispatch import accepts
from dealing.poker.engine.forced_bets import usual_straddle
from dealing.poker.engine.gestures import held_to
from dealing.poker.engine.hand import (
    BETTING,
    DEALING,
    SETTLING,
    SHOWDOWN,
    Hand,
)
from dealing.poker.engine.limits import is_bring_in_due, pot_limit, raises_to, to_call, why_no_raise
from dealing.poker.engine.misdeals import why_no_misdeal
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.stacks import awaits_ruling_on_chips, may_declare_all_in

_CARD = ("card",)
_PUSH, _HOLD_POT, _MISDEAL = Offer(c.Push()), Offer(c.HoldPot()), Offer(Misdeal())
_DEALING_ERRORS = (
    *(Offer(c.StrayCard(why)) for why in get_args(c.WhyStray)),
    Offer(c.WrongButton()),
    *(Offer(c.BurnError(burned)) for burned in (0, 2)),
)


def offers(hand: Hand) -> list[Offer]:
    if hand.settlement:
        candidates = (
            _seat_offer(kind, s.number) for s in hand.seats for kind in (c.Flashed, c.DemandShow)
        )
        return _accepted(hand, candidates)
    return [
        *_accepted(hand, [_PUSH] if hand.phase == SETTLING else in_turn(hand)),
        *_accepted(hand, _attempted_raises(hand)),
        *_accepted(hand, _straddles(hand)),
        *_out_of_turn(hand),
        *_accepted(hand, [_HOLD_POT] if hand.phase in (SHOWDOWN, SETTLING) else []),
        *([] if why_no_misdeal(hand) else [_MISDEAL]),
        *(offer for kind in hand.variant.own_commands for offer in kind.offers(hand)),
        *_DEALING_ERRORS,
    ]


def in_turn(hand: Hand) -> Iterator[Offer]:
    """Yield the candidates for the move in turn. Some of them may be refused."""
    if hand.is_board_card_due:
        yield Offer(c.DealBoard(spare_card(hand)), _CARD)
    if (number := hand.to_act) is None:
        return
    seat = hand.seat(number)
    if hand.phase == DEALING:
        if hand.is_due_down(seat):
            yield Offer(c.Deal(number, UNSEEN), hints={"face": "down"})
            if hand.variant.groups_down_cards:
                yield Offer(c.DealDown())
        else:
            yield Offer(c.Deal(number, spare_card(hand)), _CARD, {"face": "up"})
    elif hand.phase == BETTING:
        owed = to_call(hand, seat)
        yield (
            Offer(c.Call(number), hints={"amount": owed}) if owed else _seat_offer(c.Check, number)
        )
        if is_bring_in_due(hand):
            yield Offer(c.BringIn(number), hints={"amount": seat.at_most(hand.rules.bring_in)})
        yield from _wagers(hand, seat)
        yield _seat_offer(c.Fold, number)


def _wagers(hand: Hand, seat: Seat) -> Iterator[Offer]:
    number, chip, is_limit = seat.number, hand.rules.chip, hand.rules.is_limit
    ceiling = MAX_CENTS // chip * chip
    if hand.rules.structure == "pot_limit":
        ceiling = min(ceiling, pot_limit(hand, seat))
    most = min(seat.most or ceiling, ceiling)
    full = raises_to(hand)
    totals = [total for total in full if total <= most]
    for total in totals:
        span = {} if is_limit else {"min": total, "max": most, "step": chip}
        yield Offer(c.Bet(number, total), hints=span)
    if seat.most is not None:
        if not is_limit or seat.most <= full[-1] or seat.most <= hand.round.bet:
            yield Offer(c.AllIn(number), hints={"amount": seat.most})
        return
    if why_no_raise(hand, seat) or held_to(hand, seat) == "call":
        most = hand.round.bet
    elif is_limit and totals:
        most = totals[-1]
    yield Offer(c.AllIn(number, most), ("to",), {"min": seat.bet + chip, "max": most, "step": chip})


def _straddles(hand: Hand) -> Iterator[Offer]:
    if hand.rules.straddle != "none" and not hand.moves:
        for seat in hand.live:
            yield Offer(c.Straddle(seat.number), hints={"amount": usual_straddle(hand)})


def _attempted_raises(hand: Hand) -> Iterator[Offer]:
    if hand.phase == BETTING and to_call(hand, seat := hand.seat_to_act):
        yield from (_seat_offer(kind, seat.number) for kind in (c.StringRaise, c.LargeChip))


def _accepted(hand: Hand, candidates: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in candidates if accepts(hand, offer.command)]


def _out_of_turn(hand: Hand) -> Iterator[Offer]:
    spare = spare_card(hand)
    phase = hand.phase
    is_contested = len(hand.live) > 1
    shows = (c.Show,) if phase == SHOWDOWN else ()
    for seat in hand.seats:
        number = seat.number
        if seat.cards:
            yield _correction_offer(number, spare, len(seat.cards))
        if seat.live:
            if seat.down:
                down = down_card_or_spare(hand, seat)
                yield from _card_offers(number, down, *shows, c.DealerExposed, c.PlayerExposed)
            may_die = is_contested and not cards_speak(hand, seat)
            if may_die and phase == SHOWDOWN:
                yield _seat_offer(c.Fold, number)
            if may_declare_all_in(seat):
                yield _seat_offer(c.DeclareAllIn, number)
            if may_die:
                yield _seat_offer(c.Mucked, number)
            if is_contested:
                yield _seat_offer(Foul, number)
            yield _seat_offer(Abandoned, number)
            if awaits_ruling_on_chips(hand, seat):
                yield from (Offer(c.FoundChips(number, played)) for played in (False, True))
            if phase == BETTING:
                yield _gesture_offer(number)
        elif not is_too_late_to_retrieve(hand, seat):
            yield _seat_offer(c.Retrieve, number)
        yield _seat_offer(c.Flashed, number)
        if seat.flashed:
            yield from _accepted(hand, [_seat_offer(c.DemandShow, number)])


# These offers are the same in every hand, so each is built and serialized only once.
@cache
def _seat_offer(kind: Callable[[int], Command], seat: int) -> Offer:
    return Offer(kind(seat))


@cache
def _card_offers(seat: int, card: Card, *kinds: type[c.CardCommand]) -> tuple[Offer, ...]:
    return tuple(Offer(kind(seat, card), _CARD) for kind in kinds)


@cache
def _correction_offer(seat: int, card: Card, positions: int) -> Offer:
    placeholder = c.CorrectCard(seat, card, position=1)
    return Offer(placeholder, ("position", "card"), {"positions": positions})


@cache
def _gesture_offer(seat: int) -> Offer:
    return Offer(c.Indicated(seat, "call"), ("action",), {"actions": get_args(c.Action)})
