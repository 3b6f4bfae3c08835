"""Cards coming to a seat and turning over: dealt, turned up, shown, exposed or mended."""

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import (
    CorrectCard,
    Deal,
    DealerExposed,
    PlayerExposed,
    Show,
    TurnUp,
)
from dealing.mexican_poker.hand import DEALING, FIRST_STREET, SHOWDOWN, Hand, Seat
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.ranking import BIT, WEIGHT
from dealing.mexican_poker.turn import advance, pass_the_turn


def deal(hand: Hand, command: Deal) -> Hand:
    if command.seat == hand.to_act and hand.phase == DEALING:
        seat = hand.seats[hand.queue[0]]
        move_on = pass_the_turn
    else:
        hand = _dealt_out_of_turn(hand, command)
        seat = hand.seat(command.seat)
        move_on = advance
    card, position = command.card, len(seat.cards)
    face_up = seat.down is not None or not hand.is_due_down(seat)
    hand.known = check_card(hand, seat, card, face_up)
    if position == hand.street:
        hand.begin_next_street()
    seat.cards += (card,)
    if face_up:
        seat.showing += WEIGHT[card]
    else:
        seat.down = position
        seat.due_down += (position,)
    hand.round.dealt = True
    hand.moves += 1
    return move_on(hand)


def _dealt_out_of_turn(hand: Hand, command: Deal) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != DEALING:
        raise refusals.NO_CARD_DUE(next=prompt(hand))
    refusal = refusals.NOT_NEXT_CARD(seat=seat.number, next=prompt(hand))
    if seat.place not in hand.queue:
        raise refusal  # one card too many is never played on
    return hand.unless_as_played(command, refusal)


def turn_up(hand: Hand, command: TurnUp) -> Hand:
    hand.live_seat(command.seat)
    if not is_time_to_turn_up(hand):
        raise refusals.CANNOT_TURN_UP_NOW(next=prompt(hand))
    if hand.is_between_streets:
        hand = hand.on_next_street()
    _name(hand, hand.seat(command.seat), command.card, face_up=True)
    hand.moves += 1
    return advance(hand)


def is_time_to_turn_up(hand: Hand) -> bool:
    """From the end of a street's betting until the next card is dealt."""
    has_turned = hand.phase == DEALING and hand.street > FIRST_STREET and not hand.round.dealt
    return has_turned or hand.is_between_streets


def show(hand: Hand, command: Show) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != SHOWDOWN:
        raise refusals.NOT_SHOWDOWN(next=prompt(hand))
    _name(hand, seat, command.card, face_up=True)
    hand.round.shown = True
    hand.moves += 1
    return pass_the_turn(hand) if seat.number == hand.to_act else advance(hand)


def dealer_exposed(hand: Hand, command: DealerExposed) -> Hand:
    hand = hand.draft()
    seat = hand.live_seat(command.seat)
    _name(hand, seat, command.card, face_up=True)
    seat.may_declare = True
    return hand


def player_exposed(hand: Hand, command: PlayerExposed) -> Hand:
    hand = hand.draft()
    _name(hand, hand.live_seat(command.seat), command.card, face_up=False)
    return hand


def correct_card(hand: Hand, command: CorrectCard) -> Hand:
    seat, position = hand.seat(command.seat), command.position - 1
    if position >= len(seat.cards):
        raise refusals.NO_SUCH_CARD(seat=seat.number, position=command.position)
    forgotten = hand.with_cards_of(seat.with_card(position, UNSEEN))
    check_card(forgotten, seat, command.card, face_up=position != seat.down)
    return hand.with_cards_of(seat.with_card(position, command.card))


def check_card(hand: Hand, seat: Seat, card: Card, face_up: bool) -> int:
    """Refuse a card that cannot come to this seat. Returns the hand's `known` with it."""
    try:
        bit = BIT[card]
    except KeyError:
        raise refusals.NOT_IN_DECK() from None
    if face_up and not bit:
        raise refusals.CARD_REQUIRED(seat=seat.number)
    if hand.known & bit:
        raise refusals.DUPLICATE_CARD()
    return hand.known | bit


def _name(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> None:
    """On a draft: the seat's down card turns out to be `card`."""
    if seat.down is None:
        raise refusals.NO_DOWN_CARD(seat=seat.number)
    entered, known = seat.cards[seat.down], hand.known
    if card == UNSEEN or card != entered:
        known = check_card(hand, seat, card, face_up=face_up)
    if entered == UNSEEN:
        seat.cards = seat.with_card(seat.down, card).cards
    elif card not in (entered, UNSEEN):
        raise refusals.CARD_MISMATCH(seat=seat.number)
    if face_up:
        seat.turn_up()
    hand.known = known


def corrects_step(correction: Command, before: Hand, after: Hand) -> bool:
    if not isinstance(correction, CorrectCard):
        return False
    at = slice(correction.position - 1, correction.position)
    return before.seat(correction.seat).cards[at] != after.seat(correction.seat).cards[at]
