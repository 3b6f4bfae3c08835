"""Handles the commands that deal, turn up, show, expose or correct a card."""

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import (
    CorrectCard,
    Deal,
    DealerExposed,
    PlayerExposed,
    ReplaceCard,
    Show,
    TurnUp,
)
from dealing.mexican_poker.hand import DEALING, FIRST_STREET, SHOWDOWN, Hand, Seat
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.ranking import BIT, WEIGHT


def deal(hand: Hand, command: Deal) -> None:
    if command.seat != hand.to_act or hand.phase != DEALING:
        _check_out_of_turn(hand, command)
    seat = hand.seats[hand.places[command.seat]]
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


def _check_out_of_turn(hand: Hand, command: Deal) -> None:
    """Refuse a card out of turn, or flag it if it is entered as played and the seat is due one."""
    seat = hand.live_seat(command.seat)
    if hand.phase != DEALING:
        raise refusals.NO_CARD_DUE(next=prompt(hand))
    refusal = refusals.NOT_NEXT_CARD(seat=seat.number, next=prompt(hand))
    if len(seat.cards) >= hand.street and not hand.is_between_streets:
        raise refusal  # one card too many never stands
    hand.refuse_unless_as_played(command, refusal)


def turn_up(hand: Hand, command: TurnUp) -> None:
    seat = hand.live_seat(command.seat)
    if not may_turn_up(hand, seat):
        _check_late_turn_up(hand, seat, command)
    if hand.is_between_streets:
        hand.begin_next_street()
    _name_down_card(hand, seat, command.card, face_up=True)
    hand.moves += 1


def may_turn_up(hand: Hand, seat: Seat) -> bool:
    """Return whether it is time for this live seat to turn up, by the table's option."""
    if hand.is_between_streets:
        return True
    if hand.rules.turn_up == "in_turn":
        return _is_due_a_later_card(hand, seat)
    return hand.phase == DEALING and hand.street > FIRST_STREET and not hand.round.dealt


def _is_due_a_later_card(hand: Hand, seat: Seat) -> bool:
    """Return whether the seat is waiting for its card of third, fourth or fifth street."""
    return hand.phase == DEALING and FIRST_STREET <= len(seat.cards) < hand.street


def _check_late_turn_up(hand: Hand, seat: Seat, command: TurnUp) -> None:
    """Refuse a turn-up, or flag it if it is entered as played and the seat is still due a card."""
    if hand.rules.turn_up == "in_turn":
        raise refusals.CANNOT_TURN_UP_IN_TURN(next=prompt(hand))
    refusal = refusals.CANNOT_TURN_UP_NOW(next=prompt(hand))
    if not _is_due_a_later_card(hand, seat):
        raise refusal
    hand.refuse_unless_as_played(command, refusal)


def show(hand: Hand, command: Show) -> None:
    seat = hand.live_seat(command.seat)
    if hand.phase != SHOWDOWN:
        raise refusals.NOT_SHOWDOWN(next=prompt(hand))
    _name_down_card(hand, seat, command.card, face_up=True)
    hand.round.shown = True
    hand.moves += 1


def dealer_exposed(hand: Hand, command: DealerExposed) -> None:
    seat = hand.live_seat(command.seat)
    _name_down_card(hand, seat, command.card, face_up=True)
    seat.may_declare = True


def player_exposed(hand: Hand, command: PlayerExposed) -> None:
    _name_down_card(hand, hand.live_seat(command.seat), command.card, face_up=False)
    with_chips = [seat for seat in hand.live if not seat.all_in]
    if len(with_chips) < 2 <= hand.live_count and all(s.bet == hand.round.bet for s in with_chips):
        hand.betting_is_over = True  # the players are all-in, and are tabling their hands


def correct_card(hand: Hand, command: CorrectCard) -> None:
    seat, position = hand.seat(command.seat), command.position - 1
    if position >= len(seat.cards):
        raise refusals.NO_SUCH_CARD(seat=seat.number, position=command.position)
    _retype(hand, seat, position, command.card)


def replace_card(hand: Hand, command: ReplaceCard) -> None:
    if (seat := seat_showing(hand, command.was)) is None:
        raise refusals.NOT_FACE_UP()
    position = seat.cards.index(command.was)
    if other := seat_showing(hand, command.card):
        other.set_card(other.cards.index(command.card), command.was)
        seat.set_card(position, command.card)
    else:
        _retype(hand, seat, position, command.card)


def seat_showing(hand: Hand, card: Card) -> Seat | None:
    """Return the seat at which this card lies face up."""
    return next((seat for seat in hand.seats if card in seat.board), None)


def _retype(hand: Hand, seat: Seat, position: int, card: Card) -> None:
    seat.set_card(position, UNSEEN)
    hand.refresh_known_cards()
    hand.known = check_card(hand, seat, card, face_up=position != seat.down)
    seat.set_card(position, card)


def check_card(hand: Hand, seat: Seat, card: Card, face_up: bool) -> int:
    """Refuse a card that cannot come to this seat, or return `hand.known` with the card added."""
    try:
        bit = BIT[card]
    except KeyError:
        raise refusals.NOT_IN_DECK() from None
    if face_up and not bit:
        raise refusals.CARD_REQUIRED(seat=seat.number)
    if hand.known & bit or card in hand.out_of_play:
        raise refusals.DUPLICATE_CARD()
    return hand.known | bit


def _name_down_card(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> None:
    """Record that the seat's down card is `card`, and turn it up if `face_up`."""
    if seat.down is None:
        raise refusals.NO_DOWN_CARD(seat=seat.number)
    entered = seat.cards[seat.down]
    if card == UNSEEN or card != entered:
        hand.known = check_card(hand, seat, card, face_up=face_up)
    if entered == UNSEEN:
        seat.set_card(seat.down, card)
    elif card not in (entered, UNSEEN):
        raise refusals.CARD_MISMATCH(seat=seat.number)
    if face_up:
        seat.turn_up()
    if hand.phase == SHOWDOWN:
        hand.betting_is_over = True


def without_hidden_cards(hand: Hand) -> Hand | None:
    """Return a copy of the hand in which no down card is known, or None if that is so already."""
    if all(seat.down is None or seat.cards[seat.down] == UNSEEN for seat in hand.seats):
        return None
    hand = hand.copy()
    for seat in hand.seats:
        if seat.down is not None:
            seat.set_card(seat.down, UNSEEN)
    hand.refresh_known_cards()
    return hand


def corrects_step(correction: Command, before: Hand, after: Hand) -> bool:
    """Return whether the step from `before` to `after` entered the card that is corrected."""
    if isinstance(correction, ReplaceCard):
        return not seat_showing(before, correction.was) and bool(
            seat_showing(after, correction.was)
        )
    if not isinstance(correction, CorrectCard):
        return False
    at = slice(correction.position - 1, correction.position)
    return before.seat(correction.seat).cards[at] != after.seat(correction.seat).cards[at]
