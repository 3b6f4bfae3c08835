"""Defines the ruling on cards that went to the wrong seats.

A street's number is also the number of cards that a seat holds on it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import force_setattr, replace

from dealing.cards import UNSEEN, Card
from dealing.fields import MAX_SEAT, SeatNumber, Unreadable
from dealing.frozen_dict import FrozenDict
from dealing.game import MISDEAL, Offer
from dealing.mexican_poker.rule_book import OUT_OF_SEQUENCE
from dealing.phrases import Money, Phrase, all_of, seats_named
from dealing.poker.engine.cards import check_card, spare_card
from dealing.poker.engine.dead_hands import kill
from dealing.poker.engine.dispatch import hand_after
from dealing.poker.engine.endings import call_off
from dealing.poker.engine.hand import Hand, Round
from dealing.poker.engine.misdeals import why_no_misdeal
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat
from dealing.poker.ui.irregular_taps import ALL_GOES_BACK
from dealing.poker.ui.rulings import misdeal_fact
from dealing.refusals import RefusalReason
from dealing.ui.ruling_options import Kind
from dealing.ui.taps import Ask, Tap, ask_for_reason, command_template

_SECOND = 2
_WHY = ask_for_reason(Phrase("Cards dealt out of order"), Phrase("A seat was missed"))
_IS_PAST = RefusalReason(
    "too_late", OUT_OF_SEQUENCE, "Play has moved on from street {street}, so its deal stands."
)
_NOT_REACHED = RefusalReason(
    "wrong_phase", OUT_OF_SEQUENCE, "Street {street} has not been reached. {next}."
)
_NO_BETTING = RefusalReason(
    "no_betting_this_street",
    OUT_OF_SEQUENCE,
    "Cards were out of sequence, so nobody bets on this street. {next}.",
)


class OutOfSequence(OwnCommand, frozen=True):
    """Cards went to the wrong seats. Street 2 takes `missed`; later streets take `cards`."""

    floor_only = True
    kind = Kind(Phrase("Cards out of sequence"), "out_of_sequence", OUT_OF_SEQUENCE)

    street: Annotated[int, msgspec.Meta(ge=2, le=5)]
    missed: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] | None = None
    cards: dict[SeatNumber, Card] | None = None

    def __post_init__(self) -> None:
        if self.street == _SECOND and self.missed is None:
            raise Unreadable("Is missing; street 2 needs the seats that were missed", "missed")
        if self.street == _SECOND and self.cards:
            raise Unreadable("Is for streets 3 to 5", "cards")
        if self.street > _SECOND and not self.cards:
            raise Unreadable("Must name a seat and the card that belongs to it", "cards")
        if self.street > _SECOND and self.missed:
            raise Unreadable("Is for street 2", "missed")
        if self.cards is not None:
            force_setattr(self, "cards", FrozenDict(self.cards))

    @classmethod
    def offers(cls, hand: Hand) -> Iterator[Offer]:
        return cls._offers(hand, [one for one in _streets_in_play(hand) if not _is_past(hand, one)])

    @classmethod
    def late_offers(cls, hand: Hand) -> Iterator[Offer]:
        yield from cls._offers(hand, _streets_in_play(hand))
        for street in range(_SECOND + 1, hand.street_number):
            yield cls._offer(hand, street, sorted(hand.places))

    @classmethod
    def _offers(cls, hand: Hand, streets: Sequence[int]) -> Iterator[Offer]:
        for street in streets:
            if street == _SECOND:
                yield Offer(cls(street, missed=()), ("missed",))
            elif seats := [
                s.number for s in hand.seats if not s.live or len(s.cards) >= street - 1
            ]:
                yield cls._offer(hand, street, sorted(seats))

    @classmethod
    def _offer(cls, hand: Hand, street: int, seats: list[int]) -> Offer:
        return Offer(cls(street, cards={seats[0]: spare_card(hand)}), ("cards",), {"seats": seats})

    def apply(self, hand: Hand) -> None:
        street = self.street
        for number in (*(self.missed or ()), *(self.cards or ())):
            hand.seat(number)
        if _is_past(hand, street):
            hand.refuse_unless_overridden(self, _IS_PAST(street=street))
        elif street == hand.street_number + 1 and hand.is_between_streets:
            hand.begin_next_street()
        elif street > hand.street_number:
            raise _NOT_REACHED(street=street, next=prompt(hand))
        if street == _SECOND:
            _rule_on_missed_seats(hand, self.missed or ())
        else:
            _rearrange_cards(hand, street, self.cards or {})
            _cancel_betting(hand, street)

    def narrate(self, before: Hand, after: Hand) -> Phrase:
        if self.cards:
            moved = [
                Phrase("{card} to seat {seat}", card=card.in_words, seat=seat)
                for seat, card in sorted(self.cards.items())
            ]
            return Phrase(
                "Cards out of sequence on street {street}: {moved}, face up. "
                "The street has no bets.",
                street=self.street,
                moved=all_of(*moved),
            )
        if after.phase == MISDEAL:
            return Phrase("Cards out of sequence on street 2: a misdeal, and all money goes back.")
        if fouled := [seat.number for seat in before.live if not after.seat(seat.number).live]:
            return Phrase(
                "Cards out of sequence on street 2: the deal stands. Fouled: {seats}.",
                seats=seats_named(*sorted(fouled)),
            )
        return Phrase("Cards out of sequence on street 2: the deal stands.")

    def taps(self, hand: Hand, offer: Offer) -> Iterator[Tap]:
        consequence, ask = self._consequence(hand, dict[str, Any](offer.hints))
        yield Tap(
            f"{self.type}_{self.street}",
            "hand",
            Phrase("Out of sequence, street {street}", street=self.street),
            [command_template(self, *offer.needs)],
            asks=(ask, _WHY),
            consequence=consequence,
            floor=True,
        )

    def facts(self, hand: Hand) -> Iterator[Phrase]:
        street = self.street
        if street == _SECOND:
            yield misdeal_fact(hand)
        elif street > hand.street_number:
            yield Phrase(
                "The betting is over, and street {street} is about to begin.", street=street
            )
        elif self.override:
            yield _IS_PAST(street=street).sentence
        else:
            bets = Money(sum(seat.bet for seat in hand.seats))
            yield Phrase(
                "This is street {street}, and {bets} was bet on it.", street=street, bets=bets
            )

    def without_cards(self) -> Self:
        return replace(self, cards=dict.fromkeys(self.cards, UNSEEN)) if self.cards else self

    def _consequence(self, hand: Hand, hints: dict[str, Any]) -> tuple[Phrase, Ask]:
        if self.street > _SECOND:
            ask = Ask("seat_cards", "cards", Phrase("Which card is whose?"), seats=hints["seats"])
            return Phrase(
                "The cards lie face up, this street's bets go back, and nobody bets on it."
            ), ask
        ask = Ask("seats", "missed", Phrase("Which seats were missed?"), seats=sorted(hand.places))
        if hand_after(hand, self).phase == MISDEAL:
            return Phrase("It is a misdeal. {words}", words=ALL_GOES_BACK), ask
        return Phrase(
            "Two players have acted, so the deal stands. The missed hands are fouled."
        ), ask


def _streets_in_play(hand: Hand) -> range:
    """Return the number of this street, and that of one which is about to begin."""
    return range(hand.street_number, hand.street_number + 1 + hand.is_between_streets)


def _is_past(hand: Hand, street: int) -> bool:
    """Return whether it is too late to rule that this street's cards were out of sequence."""
    return street < hand.street_number or (street == hand.street_number and hand.round.shown)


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
            raise _NOT_REACHED(street=street, next=prompt(hand))
        seat.missed_cards = tuple((dict(seat.missed_cards) | {street: card}).items())
    else:
        if len(seat.cards) == position and hand.is_due_down(seat):
            seat.due_down += (position,)
        if position in seat.due_down:
            seat.may_declare = True
        seat.set_card(position, card)
        if position in seat.down:
            seat.turn_up(position)
    hand.refresh_known_cards()


def _cancel_betting(hand: Hand, street: int) -> None:
    """Give back every bet of the street, whoever made it, so that the pot stays even."""
    if street < hand.street_number:
        _refund_earlier_street(hand, street - _SECOND)
        return
    for seat in hand.seats:
        if seat.bet and not seat.declared:
            seat.all_in = False
        _refund(seat, seat.bet)
        seat.bet, seat.held_to = 0, None
    hand.round = Round(dealt=True, canceled=_NO_BETTING, shown=hand.round.shown)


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
