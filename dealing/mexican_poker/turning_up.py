"""Defines turning up: a player turns the down card face up, to get the next one down."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
from dealing.fields import SeatNumber
from dealing.game import Offer
from dealing.mexican_poker.rule_book import TURNING_UP
from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.phrases import Phrase
from dealing.poker.engine.cards import down_card_or_spare, name_down_card
from dealing.poker.engine.hand import DEALING, Hand
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat
from dealing.poker.ui.questions import CARD
from dealing.refusals import RefusalReason
from dealing.ui.taps import Tap, command_template

_NOT_NOW = RefusalReason(
    "cannot_turn_up_now",
    TURNING_UP,
    "A card can be turned up only between the betting and the next street's first card. {next}.",
)
_NOT_IN_TURN = RefusalReason(
    "cannot_turn_up_now",
    TURNING_UP,
    "A card can be turned up only while its seat is due a card of street 3, 4 or 5. {next}.",
)


class TurnUp(OwnCommand, frozen=True):
    """Between streets, a player turns the down card up to get the next one down."""

    offline_taps = (Tap("turn_up", "seat", Phrase("Turn up"), [{"type": "turn_up"}], asks=[CARD]),)

    seat: SeatNumber
    card: Card

    @classmethod
    def offers(cls, hand: Hand) -> Iterator[Offer]:
        for seat in hand.live:
            if seat.down and _may_turn_up(hand, seat):
                yield Offer(cls(seat.number, down_card_or_spare(hand, seat)), ("card",))

    @classmethod
    def question(cls, hand: Hand) -> Phrase | None:
        if _is_in_turn(hand) and _has_its_first_cards(hand, hand.seat_to_act):
            return Phrase("Seat {seat}: up or down?", seat=hand.to_act)
        return None

    def apply(self, hand: Hand) -> None:
        seat = hand.live_seat(self.seat)
        if not _may_turn_up(hand, seat):
            self._check_late(hand, seat)
        if hand.is_between_streets:
            hand.begin_next_street()
        name_down_card(hand, seat, self.card, face_up=True)
        hand.moves += 1

    def narrate(self, before: Hand, after: Hand) -> Phrase:
        return Phrase("Seat {seat} turns up {card}.", seat=self.seat, card=self.card.in_words)

    def taps(self, hand: Hand, offer: Offer) -> Iterator[Tap]:
        label = Phrase("Seat {seat} turns up: touch the card", seat=self.seat)
        yield Tap(self.type, "down_card", label, [command_template(self, "card")], self.seat)

    def follows_down_cards(self, hand: Hand) -> bool:
        return _is_in_turn(hand)  # the seats before this one have had their cards

    def without_cards(self) -> Self:
        return replace(self, card=UNSEEN)

    def _check_late(self, hand: Hand, seat: Seat) -> None:
        """Refuse the turn-up, or flag it if it is as played and the seat is still due a card."""
        if _is_in_turn(hand):
            raise _NOT_IN_TURN(next=prompt(hand))
        refusal = _NOT_NOW(next=prompt(hand))
        if not _is_due_a_later_card(hand, seat):
            raise refusal
        hand.refuse_unless_as_played(self, refusal)


def _is_in_turn(hand: Hand) -> bool:
    assert isinstance(hand.rules, MexicanPokerRules)
    return hand.rules.turn_up == "in_turn"


def _may_turn_up(hand: Hand, seat: Seat) -> bool:
    """Return whether it is time for this live seat to turn up, by the table's option."""
    if hand.is_between_streets:
        return True
    if _is_in_turn(hand):
        return _is_due_a_later_card(hand, seat)
    return hand.phase == DEALING and hand.street > 0 and not hand.round.dealt


def _is_due_a_later_card(hand: Hand, seat: Seat) -> bool:
    """Return whether the seat is waiting for its card of third, fourth or fifth street."""
    is_short = hand.phase == DEALING and len(seat.cards) < hand.cards_due
    return is_short and _has_its_first_cards(hand, seat)


def _has_its_first_cards(hand: Hand, seat: Seat) -> bool:
    return len(seat.cards) >= hand.variant.hole_counts[0]
