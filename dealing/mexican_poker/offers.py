"""The commands that are worth putting to the referee. It alone says which are allowed."""

from collections.abc import Iterator
from typing import get_args

from dealing.cards import UNSEEN, Card
from dealing.commands import Misdeal
from dealing.fields import MAX_CENTS
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.gestures import held_to
from dealing.mexican_poker.hand import BETTING, DEALING, FIRST_STREET, SHOWDOWN, Hand, Seat
from dealing.mexican_poker.limits import raises_to, to_call, why_no_raise
from dealing.mexican_poker.ranking import BIT, DECK

_CARD = ("card",)


def offers(hand: Hand) -> Iterator[Offer]:
    spare = spare_card(hand)
    yield from in_turn(hand)
    yield Offer(c.Push())
    for seat in hand.seats:
        if hand.settlement is None:
            yield from _out_of_turn(hand, seat, spare)
        yield Offer(c.Flashed(seat.number))
        yield Offer(c.DemandShow(seat.number))
    yield Offer(c.HoldPot())
    yield Offer(Misdeal())
    for street in (hand.street, hand.street + 1):
        if street == FIRST_STREET:
            yield Offer(c.OutOfSequence(street, missed=()), ("missed",))
        elif seats := sorted(
            s.number for s in hand.seats if not s.live or len(s.cards) >= street - 1
        ):
            stand_in = c.OutOfSequence(street, cards={seats[0]: spare})
            yield Offer(stand_in, ("cards",), {"seats": seats})


def spare_card(hand: Hand) -> Card:
    """A stand-in for a card that the dealer has yet to name."""
    return next(card for card in DECK if not hand.known & BIT[card])


def in_turn(hand: Hand) -> Iterator[Offer]:
    if (number := hand.to_act) is None:
        return
    seat = hand.seat(number)
    if hand.phase == DEALING:
        if hand.is_due_down(seat):
            yield Offer(c.Deal(number, UNSEEN), hints={"face": "down"})
        else:
            yield Offer(c.Deal(number, spare_card(hand)), _CARD, {"face": "up"})
    elif hand.phase == BETTING:
        yield Offer(c.Check(number))
        yield Offer(c.Call(number), hints={"amount": to_call(hand, seat)})
        yield from _wagers(hand, seat)
        yield Offer(c.Fold(number))


def _wagers(hand: Hand, seat: Seat) -> Iterator[Offer]:
    number, chip, is_limit = seat.number, hand.rules.chip, hand.rules.is_limit
    ceiling = MAX_CENTS // chip * chip
    most = min(seat.most or ceiling, ceiling)
    totals = [total for total in raises_to(hand) if total <= most]
    for total in totals:
        span = {} if is_limit else {"min": total, "max": most, "step": chip}
        yield Offer(c.Bet(number, total), hints=span)
    if seat.most is not None:
        yield Offer(c.AllIn(number), hints={"amount": seat.most})
        return
    if why_no_raise(hand, seat) or held_to(hand, seat) == "call":
        most = hand.round.bet
    elif is_limit and totals:
        most = totals[-1]
    yield Offer(c.AllIn(number, most), ("to",), {"min": seat.bet + chip, "max": most, "step": chip})


def _out_of_turn(hand: Hand, seat: Seat, spare: Card) -> Iterator[Offer]:
    number = seat.number
    if seat.cards:
        mend = c.CorrectCard(number, spare, position=1)
        yield Offer(mend, ("position", "card"), {"positions": len(seat.cards)})
    if not seat.live:
        yield Offer(c.Retrieve(number))
        return
    if seat.down is not None:
        down = spare if seat.cards[seat.down] == UNSEEN else seat.cards[seat.down]
        for turned in (c.TurnUp, c.Show, c.DealerExposed, c.PlayerExposed):
            yield Offer(turned(number, down), _CARD)
    if hand.phase == SHOWDOWN:
        yield Offer(c.Fold(number))
    yield Offer(c.DeclareAllIn(number))
    yield Offer(c.Mucked(number))
    yield Offer(c.Foul(number))
    yield Offer(c.Indicated(number, "call"), ("action",), {"actions": get_args(c.Action)})
