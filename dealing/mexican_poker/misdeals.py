"""A deal that went wrong: the misdeal, and cards out of sequence."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
from dealing.commands import Misdeal
from dealing.game import MISDEAL
from dealing.mexican_poker import refusals
from dealing.mexican_poker.cards import check_card
from dealing.mexican_poker.commands import OutOfSequence
from dealing.mexican_poker.dead_hands import kill
from dealing.mexican_poker.endings import called_off
from dealing.mexican_poker.hand import FIRST_STREET, Hand, Round, Seat
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.turn import is_early
from dealing.refusals import Refusal


def misdeal(hand: Hand, command: Misdeal) -> Hand:
    if refusal := why_no_misdeal(hand):
        hand = hand.unless_overridden(command, refusal)
    return called_off(hand, MISDEAL)


def out_of_sequence(hand: Hand, command: OutOfSequence) -> Hand:
    street = command.street
    for number in (*(command.missed or ()), *(command.cards or ())):
        hand.seat(number)
    if is_past(hand, street):
        hand = hand.unless_overridden(command, refusals.STREET_IS_PAST(street=street))
    elif street == hand.street + 1 and hand.is_between_streets:
        hand = hand.on_next_street()
    elif street > hand.street:
        raise refusals.STREET_NOT_REACHED(street=street, next=prompt(hand))
    if street == FIRST_STREET:
        return _missed(hand, command.missed or ())
    return _without_betting(_rearranged(hand, street, command.cards or {}), street)


def is_past(hand: Hand, street: int) -> bool:
    return street < hand.street or (street == hand.street and hand.round.shown)


def why_no_misdeal(hand: Hand) -> Refusal | None:
    if hand.street > FIRST_STREET:
        return refusals.PAST_SECOND_STREET()
    if not is_early(hand.round):
        return refusals.TOO_LATE_FOR_MISDEAL()
    return None


def _missed(hand: Hand, missed: Sequence[int]) -> Hand:
    if not why_no_misdeal(hand):
        return called_off(hand, MISDEAL)
    for seat in hand.live:
        if seat.number in missed:
            hand = kill(hand, seat)
    return hand


def _rearranged(hand: Hand, street: int, cards: Mapping[int, Card]) -> Hand:
    # Pick all the named seats' cards up first, so that two of them can be swapped.
    for number in cards:
        hand = hand.with_cards_of(_placed(hand, hand.seat(number), street, UNSEEN))
    for number, card in cards.items():
        seat = hand.seat(number)
        check_card(hand, seat, card, face_up=True)
        hand = hand.with_cards_of(_placed(hand, seat, street, card))
    return replace(hand, moves=hand.moves + 1)


def _placed(hand: Hand, seat: Seat, street: int, card: Card) -> Seat:
    """The seat with `card` face up as its card of this street."""
    position = street - 1
    if len(seat.cards) < position:
        if seat.live:
            raise refusals.STREET_NOT_REACHED(street=street, next=prompt(hand))
        return replace(seat, strays=tuple((dict(seat.strays) | {street: card}).items()))
    if len(seat.cards) == position and hand.is_due_down(seat):
        seat = replace(seat, due_down=(*seat.due_down, position))
    may_declare = seat.may_declare or position in seat.due_down
    seat = replace(seat.with_card(position, card), may_declare=may_declare)
    if seat.down == position:
        seat.turn_up()
    return seat


def _without_betting(hand: Hand, street: int) -> Hand:
    """Give every bet of the street back, whoever made it, so that the pot stays even."""
    if street < hand.street:
        return _earlier_bets_back(hand, street - FIRST_STREET)
    round = Round(dealt=True, cancelled=True, shown=hand.round.shown)
    return replace(hand, seats=tuple(map(_bet_back, hand.seats)), round=round)


def _bet_back(seat: Seat) -> Seat:
    return replace(
        seat,
        stack=seat.stack_with(seat.bet),
        paid=seat.paid - seat.bet,
        bet=0,
        all_in=seat.all_in and (seat.declared or not seat.bet),
        held_to=None,
    )


def _earlier_bets_back(hand: Hand, which: int) -> Hand:
    refunded = [(seat, seat.earlier_bets[which]) for seat in hand.seats]
    for seat, bet in refunded:
        bets = (*seat.earlier_bets[:which], 0, *seat.earlier_bets[which + 1 :])
        stack, paid = seat.stack_with(bet), seat.paid - bet
        hand = hand.with_seat(replace(seat, stack=stack, paid=paid, earlier_bets=bets))
    for seat, (_, bet) in zip(hand.seats, refunded, strict=True):
        if bet and hand.could_play_on(seat):
            hand = hand.with_seat(replace(seat, all_in=False))
    return hand
