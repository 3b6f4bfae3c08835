"""Cards coming to a seat and turning over: dealt, turned up, shown, exposed or mended."""

from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.mexican_poker import grounds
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
from dealing.mexican_poker.ranking import BIT


def deal(hand: Hand, command: Deal) -> Hand:
    in_turn = hand.phase == DEALING and command.seat == hand.to_act
    if not in_turn:
        hand = _dealt_out_of_turn(hand, command)
    seat, card = hand.seats[hand.places[command.seat]], command.card
    position, due_down = len(seat.cards), hand.is_due_down(seat)
    known = check_card(hand, seat, card, face_up=not due_down)
    if position == hand.street:
        hand = hand.on_next_street()
        seat = hand.seats[seat.place]
    cards = (*seat.cards, card)
    if due_down:
        seat = replace(seat, cards=cards, down=position, due_down=(*seat.due_down, position))
    else:
        seat = replace(seat, cards=cards)
    round = hand.round if hand.round.dealt else replace(hand.round, dealt=True)
    queue = (in_turn and hand.queue[1:]) or hand.queue
    return replace(
        hand,
        seats=hand.seats_with(seat),
        round=round,
        known=known,
        moves=hand.moves + 1,
        queue=queue,
        to_act=hand.seats[queue[0]].number,
    )


def _dealt_out_of_turn(hand: Hand, command: Deal) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != DEALING:
        raise grounds.NO_CARD_DUE(next=prompt(hand))
    refusal = grounds.NOT_NEXT_CARD(seat=seat.number, next=prompt(hand))
    if seat.place not in hand.queue:
        raise refusal  # one card too many is never played on
    return hand.unless_as_played(command, refusal)


def turn_up(hand: Hand, command: TurnUp) -> Hand:
    hand.live_seat(command.seat)
    if hand.is_between_streets:
        hand = hand.on_next_street()
    elif hand.phase != DEALING or hand.street == FIRST_STREET or hand.round.dealt:
        raise grounds.CANNOT_TURN_UP_NOW(next=prompt(hand))
    hand = _named(hand, hand.seat(command.seat), command.card, face_up=True)
    return replace(hand, moves=hand.moves + 1)


def show(hand: Hand, command: Show) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != SHOWDOWN:
        raise grounds.NOT_SHOWDOWN(next=prompt(hand))
    hand = _named(hand, seat, command.card, face_up=True)
    return replace(hand, round=replace(hand.round, shown=True), moves=hand.moves + 1)


def dealer_exposed(hand: Hand, command: DealerExposed) -> Hand:
    seat = replace(hand.live_seat(command.seat), may_declare=True)
    return _named(hand, seat, command.card, face_up=True)


def player_exposed(hand: Hand, command: PlayerExposed) -> Hand:
    return _named(hand, hand.live_seat(command.seat), command.card, face_up=False)


def correct_card(hand: Hand, command: CorrectCard) -> Hand:
    seat, position = hand.seat(command.seat), command.position - 1
    if position >= len(seat.cards):
        raise grounds.NO_SUCH_CARD(seat=seat.number, position=command.position)
    forgotten = hand.with_cards_of(seat.with_card(position, UNSEEN))
    check_card(forgotten, seat, command.card, face_up=position != seat.down)
    return hand.with_cards_of(seat.with_card(position, command.card))


def check_card(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> int:
    """Refuse a card that cannot come to this seat. Returns the hand's `known` with it."""
    bit = BIT.get(card)
    if bit is None:
        raise grounds.NOT_IN_DECK()
    if face_up and not bit:
        raise grounds.CARD_REQUIRED(seat=seat.number)
    if hand.known & bit:
        raise grounds.DUPLICATE_CARD()
    return hand.known | bit


def _named(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> Hand:
    """The seat's down card turns out to be `card`."""
    if seat.down is None:
        raise grounds.NO_DOWN_CARD(seat=seat.number)
    entered, known = seat.cards[seat.down], hand.known
    if card == UNSEEN or card != entered:
        known = check_card(hand, seat, card, face_up=face_up)
    if entered == UNSEEN:
        seat = seat.with_card(seat.down, card)
    elif card not in (entered, UNSEEN):
        raise grounds.CARD_MISMATCH(seat=seat.number)
    if face_up:
        seat = replace(seat, down=None)
    return replace(hand, seats=hand.seats_with(seat), known=known)


def mends(correction: Command, before: Hand, after: Hand) -> bool:
    if not isinstance(correction, CorrectCard):
        return False
    at = slice(correction.position - 1, correction.position)
    return before.seat(correction.seat).cards[at] != after.seat(correction.seat).cards[at]
