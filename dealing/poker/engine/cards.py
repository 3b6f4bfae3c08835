"""Handles the commands that deal, show, expose or correct a card."""

from collections.abc import Iterable

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.poker import refusals
from dealing.poker.commands import (
    CorrectCard,
    Deal,
    DealBoard,
    DealDown,
    DealerExposed,
    PlayerExposed,
    ReplaceCard,
    Show,
)
from dealing.poker.engine.hand import BETTING, DEALING, SHOWDOWN, Hand
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.turn import advance, is_early
from dealing.poker.ranking import WEIGHT
from dealing.poker.variant import Exposed


def deal(hand: Hand, command: Deal) -> None:
    if command.seat != hand.to_act or hand.phase != DEALING:
        _check_out_of_turn(hand, command)
    _give(hand, hand.seats[hand.places[command.seat]], command.card)


def _give(hand: Hand, seat: Seat, card: Card) -> None:
    position = len(seat.cards)
    face_up = not hand.is_due_down(seat)
    if position == hand.cards_due:
        hand.begin_next_street()  # this can put cards back in the stub
    hand.known = check_card(hand, seat, card, face_up)
    seat.cards += (card,)
    if face_up:
        seat.showing += WEIGHT[card]
    else:
        seat.down += (position,)
        seat.due_down += (position,)
    hand.round.dealt = True
    hand.moves += 1


def _check_out_of_turn(hand: Hand, command: Deal) -> None:
    """Refuse a card out of turn, or flag it if it is entered as played and the seat is due one."""
    seat = hand.live_seat(command.seat)
    if hand.phase != DEALING or hand.to_act is None:
        raise refusals.NO_CARD_DUE(next=prompt(hand))
    refusal = refusals.NOT_NEXT_CARD(seat=seat.number, next=prompt(hand))
    if len(seat.cards) >= hand.cards_due and not hand.is_between_streets:
        raise refusal  # one card too many never stands
    hand.refuse_unless_as_played(command, refusal)


def deal_down(hand: Hand, command: DealDown) -> None:
    if not (count := len(deal_due_down_cards(hand, command.cards))):
        raise refusals.NO_DOWN_CARD_DUE(next=prompt(hand))
    if command.cards and len(command.cards) != count:
        raise refusals.WRONG_DOWN_CARD_COUNT(count=count)


def deal_due_down_cards(hand: Hand, named: Iterable[Card] = ()) -> list[int]:
    """Deal the down cards that are due next, and return the seat that got each."""
    cards, dealt = iter(named), []
    while hand.is_down_card_due:
        fewest = len(hand.seat_to_act.cards)
        for seat in hand.seats:  # once around the table
            if seat.live and len(seat.cards) == fewest:
                if not hand.is_due_down(seat):
                    break
                _give(hand, seat, next(cards, UNSEEN))
                dealt.append(seat.number)
        advance(hand)
    return dealt


def deal_board(hand: Hand, command: DealBoard) -> None:
    if not hand.is_board_card_due:
        raise refusals.NO_BOARD_CARD_DUE(next=prompt(hand))
    hand.known = check_card(hand, None, command.card, face_up=True)
    if len(hand.board) == hand.board_due:
        hand.begin_next_street()
    hand.board += (command.card,)
    hand.round.dealt = True
    hand.moves += 1


def show(hand: Hand, command: Show) -> None:
    seat = hand.live_seat(command.seat)
    if hand.phase != SHOWDOWN:
        raise refusals.NOT_SHOWDOWN(next=prompt(hand))
    name_down_card(hand, seat, command.card, face_up=True)
    hand.round.shown = True
    hand.moves += 1


def dealer_exposed(hand: Hand, command: DealerExposed) -> None:
    seat, remedy = hand.live_seat(command.seat), remedy_for_exposure(hand)
    position = name_down_card(hand, seat, command.card, face_up=remedy.startswith("plays_up"))
    if remedy == "plays_up_or_all_in":
        seat.may_declare = True
    elif remedy == "replaced":
        hand.replaced += (command.card,)
        seat.set_card(position, UNSEEN)
        hand.refresh_known_cards()


def remedy_for_exposure(hand: Hand) -> Exposed:
    """Return what becomes of a down card that the dealer exposes now."""
    remedy = hand.this_street.exposed
    is_too_late = hand.is_between_streets or hand.phase not in (DEALING, BETTING)
    if remedy == "replaced" and (is_too_late or not is_early(hand)):
        return "plays_down"
    return remedy


def player_exposed(hand: Hand, command: PlayerExposed) -> None:
    name_down_card(hand, hand.live_seat(command.seat), command.card, face_up=False)
    with_chips = [seat for seat in hand.live if not seat.all_in]
    if len(with_chips) < 2 <= hand.live_count and all(s.bet == hand.round.bet for s in with_chips):
        hand.betting_is_over = True  # the players are all-in, and are tabling their hands


def correct_card(hand: Hand, command: CorrectCard) -> None:
    seat, position = hand.seat(command.seat), command.position - 1
    if position >= len(seat.cards):
        raise refusals.NO_SUCH_CARD(seat=seat.number, position=command.position)
    seat.set_card(position, UNSEEN)
    hand.refresh_known_cards()
    hand.known = check_card(hand, seat, command.card, face_up=position not in seat.down)
    seat.set_card(position, command.card)


def replace_card(hand: Hand, command: ReplaceCard) -> None:
    was, card, up_cards = command.was, command.card, hand.up_cards
    if was not in up_cards:
        raise refusals.NOT_FACE_UP()
    if card not in up_cards:
        holder = next((seat for seat in hand.seats if was in seat.cards), None)
        check_card(hand, holder, card, face_up=True)
    swapped = {was: card, card: was}
    hand.board = tuple(swapped.get(one, one) for one in hand.board)
    for seat in hand.seats:
        for position, one in enumerate(seat.cards):
            seat.set_card(position, swapped.get(one, one))
    hand.refresh_known_cards()


def check_card(hand: Hand, seat: Seat | None, card: Card, face_up: bool) -> int:
    """Refuse a card that cannot come to this seat or the board, or return `known` with it added."""
    deck = hand.variant.deck
    try:
        bit = deck.bits[card]
    except KeyError:
        raise refusals.NOT_IN_DECK(count=len(deck.cards)) from None
    if face_up and not bit:
        raise refusals.CARD_REQUIRED(seat=seat.number) if seat else refusals.BOARD_CARD_REQUIRED()
    if hand.known & bit or card in hand.out_of_play:
        raise refusals.DUPLICATE_CARD()
    return hand.known | bit


def name_down_card(hand: Hand, seat: Seat, card: Card, *, face_up: bool) -> int:
    """Record that `card` is one of the seat's down cards, and return its position."""
    if not seat.down:
        raise refusals.NO_DOWN_CARD(seat=seat.number)
    entered = seat.down_cards
    if card == UNSEEN or card not in entered:
        hand.known = check_card(hand, seat, card, face_up=face_up)
    if card in entered:
        position = seat.down[entered.index(card)]
    elif UNSEEN in entered:
        seat.set_card(position := seat.down[entered.index(UNSEEN)], card)
    elif card == UNSEEN:
        position = seat.down[-1]
    else:
        raise refusals.CARD_MISMATCH(seat=seat.number)
    if face_up:
        seat.turn_up(position)
    if hand.phase == SHOWDOWN:
        hand.betting_is_over = True
    return position


def spare_card(hand: Hand) -> Card:
    """Return an unused card, as a placeholder for one that the dealer has yet to name."""
    deck, stray = hand.variant.deck, hand.out_of_play
    unused = (card for card in deck.cards if not (hand.known & deck.bits[card] or card in stray))
    return next(unused, deck.cards[0])


def down_card_or_spare(hand: Hand, seat: Seat) -> Card:
    """Return a card that could be one of this seat's down cards, as a placeholder."""
    return next((card for card in seat.down_cards if card != UNSEEN), None) or spare_card(hand)


def without_hidden_cards(hand: Hand) -> Hand | None:
    """Return a copy of the hand in which no down card is known, or None if that is so already."""
    if all(card == UNSEEN for seat in hand.seats for card in seat.down_cards):
        return None
    hand = hand.copy()
    for seat in hand.seats:
        seat.cards = tuple(seat.as_seen)
    hand.refresh_known_cards()
    return hand


def corrects_step(correction: Command, before: Hand, after: Hand) -> bool:
    """Return whether the step from `before` to `after` entered the card that is corrected."""
    if isinstance(correction, ReplaceCard):
        return correction.was not in before.up_cards and correction.was in after.up_cards
    if not isinstance(correction, CorrectCard):
        return False
    at = slice(correction.position - 1, correction.position)
    return before.seat(correction.seat).cards[at] != after.seat(correction.seat).cards[at]
