"""Handles a deal that went wrong: a misdeal, a wrong button, or cards out of sequence."""

from collections.abc import Mapping, Sequence

from dealing.cards import UNSEEN, Card
from dealing.commands import Misdeal
from dealing.game import MISDEAL
from dealing.mexican_poker import refusals
from dealing.mexican_poker.cards import check_card
from dealing.mexican_poker.commands import OutOfSequence, WrongButton
from dealing.mexican_poker.dead_hands import kill
from dealing.mexican_poker.endings import call_off
from dealing.mexican_poker.hand import FIRST_STREET, Hand, Round, Seat
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.turn import is_early
from dealing.refusals import Refusal


def misdeal(hand: Hand, command: Misdeal) -> None:
    if refusal := why_no_misdeal(hand):
        hand.refuse_unless_overridden(command, refusal)
    call_off(hand, MISDEAL)


def wrong_button(hand: Hand, command: WrongButton) -> None:
    """Declare a misdeal if it is in time. Otherwise the deal stands."""
    if not why_no_misdeal(hand):
        call_off(hand, MISDEAL)


def out_of_sequence(hand: Hand, command: OutOfSequence) -> None:
    street = command.street
    for number in (*(command.missed or ()), *(command.cards or ())):
        hand.seat(number)
    if is_past(hand, street):
        hand.refuse_unless_overridden(command, refusals.STREET_IS_PAST(street=street))
    elif street == hand.street + 1 and hand.is_between_streets:
        hand.begin_next_street()
    elif street > hand.street:
        raise refusals.STREET_NOT_REACHED(street=street, next=prompt(hand))
    if street == FIRST_STREET:
        _rule_on_missed_seats(hand, command.missed or ())
    else:
        _rearrange_cards(hand, street, command.cards or {})
        _cancel_betting(hand, street)


def is_past(hand: Hand, street: int) -> bool:
    """Return whether it is too late to rule that this street's cards were out of sequence."""
    return street < hand.street or (street == hand.street and hand.round.shown)


def why_no_misdeal(hand: Hand) -> Refusal | None:
    if hand.street > FIRST_STREET:
        return refusals.PAST_SECOND_STREET()
    if not is_early(hand.round):
        return refusals.TOO_LATE_FOR_MISDEAL()
    return None


def _rule_on_missed_seats(hand: Hand, missed: Sequence[int]) -> None:
    """Declare a misdeal if it is in time, and otherwise foul the seats that were missed."""
    if not why_no_misdeal(hand):
        call_off(hand, MISDEAL)
        return
    for seat in hand.live:
        if seat.number in missed:
            kill(hand, seat)


def _rearrange_cards(hand: Hand, street: int, cards: Mapping[int, Card]) -> None:
    # Pick up all the named seats' cards first, so that two of them can be swapped.
    for number in cards:
        _place_card(hand, hand.seat(number), street, UNSEEN)
    for number, card in cards.items():
        seat = hand.seat(number)
        check_card(hand, seat, card, face_up=True)
        _place_card(hand, seat, street, card)
    hand.moves += 1


def _place_card(hand: Hand, seat: Seat, street: int, card: Card) -> None:
    """Give the seat `card`, face up, as its card of this street."""
    position = street - 1
    if len(seat.cards) < position:
        if seat.live:
            raise refusals.STREET_NOT_REACHED(street=street, next=prompt(hand))
        seat.missed_cards = tuple((dict(seat.missed_cards) | {street: card}).items())
    else:
        if len(seat.cards) == position and hand.is_due_down(seat):
            seat.due_down += (position,)
        if position in seat.due_down:
            seat.may_declare = True
        seat.set_card(position, card)
        if seat.down == position:
            seat.turn_up()
    hand.refresh_known_cards()


def _cancel_betting(hand: Hand, street: int) -> None:
    """Give back every bet of the street, whoever made it, so that the pot stays even."""
    if street < hand.street:
        _refund_earlier_street(hand, street - FIRST_STREET)
        return
    for seat in hand.seats:
        if seat.bet and not seat.declared:
            seat.all_in = False
        _refund(seat, seat.bet)
        seat.bet, seat.held_to = 0, None
    hand.round = Round(dealt=True, canceled=True, shown=hand.round.shown)


def _refund_earlier_street(hand: Hand, index: int) -> None:
    streets = hand.earlier_bets
    hand.earlier_bets = (*streets[:index], (0,) * len(hand.seats), *streets[index + 1 :])
    refunds = [(seat, bet) for seat, bet in zip(hand.seats, streets[index], strict=True) if bet]
    for seat, bet in refunds:
        _refund(seat, bet)
    for seat, _ in refunds:
        if hand.could_play_on(seat):
            seat.all_in = False


def _refund(seat: Seat, amount: int) -> None:
    seat.stack = seat.stack_with(amount)
    seat.paid -= amount
