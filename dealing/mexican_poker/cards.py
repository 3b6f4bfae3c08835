"""Cards coming to a seat and turning over: dealt, turned up, shown, exposed or mended."""

from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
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
from dealing.mexican_poker.ranking import HEIGHT


def deal(hand: Hand, command: Deal) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != DEALING:
        raise grounds.NO_CARD_DUE(next=prompt(hand))
    begins_street = hand.is_between_streets
    if seat.number != hand.to_act:
        refusal = grounds.NOT_NEXT_CARD(seat=seat.number, next=prompt(hand))
        if len(seat.cards) >= hand.street and not begins_street:
            raise refusal  # one card too many is never played on
        hand = hand.unless_as_played(command, refusal)
    due_down = hand.is_due_down(seat)
    check_card(hand, seat, command.card, face_up=not due_down)
    if begins_street:
        hand = hand.on_next_street()
        seat = hand.seats[seat.place]
    position, cards = len(seat.cards), (*seat.cards, command.card)
    if due_down:
        seat = replace(seat, cards=cards, down=position, due_down=(*seat.due_down, position))
    else:
        seat = replace(seat, cards=cards)
    round = hand.round if hand.round.dealt else replace(hand.round, dealt=True)
    return hand.with_seat(seat, round=round, moves=hand.moves + 1)


def turn_up(hand: Hand, command: TurnUp) -> Hand:
    hand.live_seat(command.seat)
    if hand.is_between_streets:
        hand = hand.on_next_street()
    elif hand.phase != DEALING or hand.street == FIRST_STREET or hand.round.dealt:
        raise grounds.CANNOT_TURN_UP_NOW(next=prompt(hand))
    seat = _face_up(hand, hand.seat(command.seat), command.card)
    return hand.with_seat(seat, moves=hand.moves + 1)


def show(hand: Hand, command: Show) -> Hand:
    seat = hand.live_seat(command.seat)
    if hand.phase != SHOWDOWN:
        raise grounds.NOT_SHOWDOWN(next=prompt(hand))
    seat = _face_up(hand, seat, command.card)
    return hand.with_seat(seat, round=replace(hand.round, shown=True), moves=hand.moves + 1)


def dealer_exposed(hand: Hand, command: DealerExposed) -> Hand:
    seat = _face_up(hand, hand.live_seat(command.seat), command.card)
    return hand.with_seat(replace(seat, may_declare=True))


def player_exposed(hand: Hand, command: PlayerExposed) -> Hand:
    return hand.with_seat(_named(hand, hand.live_seat(command.seat), command.card, face_up=False))


def correct_card(hand: Hand, command: CorrectCard) -> Hand:
    seat, position = hand.seat(command.seat), command.position - 1
    if position >= len(seat.cards):
        raise grounds.NO_SUCH_CARD(seat=seat.number, position=command.position)
    forgotten = hand.with_seat(seat.with_card(position, UNSEEN))
    check_card(forgotten, seat, command.card, face_up=position != seat.down)
    return hand.with_seat(seat.with_card(position, command.card))


def check_card(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> None:
    """Refuse a card that cannot be the one that comes to this seat."""
    if card == UNSEEN:
        if face_up:
            raise grounds.CARD_REQUIRED(seat=seat.number)
    elif card not in HEIGHT:
        raise grounds.NOT_IN_DECK()
    elif is_known(hand, card):
        raise grounds.DUPLICATE_CARD()


def is_known(hand: Hand, card: Card) -> bool:
    for seat in hand.seats:
        if card in seat.cards or (seat.strays and any(card == stray for _, stray in seat.strays)):
            return True
    return False


def _face_up(hand: Hand, seat: Seat, card: Card) -> Seat:
    return replace(_named(hand, seat, card, face_up=True), down=None)


def _named(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> Seat:
    """The seat with its down card known as `card`."""
    if seat.down is None:
        raise grounds.NO_DOWN_CARD(seat=seat.number)
    known = seat.cards[seat.down]
    if card == UNSEEN or card != known:
        check_card(hand, seat, card, face_up=face_up)
    if card in (UNSEEN, known):
        return seat
    if known != UNSEEN:
        raise grounds.CARD_MISMATCH(seat=seat.number)
    return seat.with_card(seat.down, card)
