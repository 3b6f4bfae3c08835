"""Defines a showdown as it is read off the table, and the referee's answer to it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec

from dealing.cards import Card
from dealing.fields import MAX_SEAT, Cents, SeatNumber
from dealing.phrases import Phrase
from dealing.refusals import Rule


class ShowdownHand(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A contested hand. `wild` says that its joker was due face down.

    `bet` is what lies in front of the seat. A seat that bet less than another is all-in for it.
    """

    seat: SeatNumber
    cards: Annotated[tuple[Card, ...], msgspec.Meta(max_length=20)]
    wild: bool = False
    bet: Cents = 0


class GatheredPot(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Money in the middle of the table. Without `seats`, every live hand contends for it."""

    amount: Cents
    seats: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] = ()


ShowdownHands = Annotated[tuple[ShowdownHand, ...], msgspec.Meta(max_length=MAX_SEAT)]
GatheredPots = Annotated[tuple[GatheredPot, ...], msgspec.Meta(max_length=MAX_SEAT)]


class Layout(msgspec.Struct, frozen=True):
    """This is how the cards of one street lie, for a screen on which they are entered."""

    street: int
    name: Phrase
    cards: int
    """Each seat has this many cards, of which `down` are face down."""
    down: int
    board: int


class Showdown(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contested hands and the money. Odd chips go clockwise from `button`."""

    hands: ShowdownHands
    board: tuple[Card, ...] = ()
    pots: GatheredPots = ()
    button: SeatNumber = MAX_SEAT


class ShownHand(NamedTuple):
    """The cards that a player plays at a showdown. Of two hands, the greater `strength` wins."""

    kind: str
    strength: tuple[int, ...]
    cards: Sequence[Card]
    name: Phrase
    """This is what a dealer would call the hand."""
    needs_the_board: bool = False
    """The hand is only this strong with four or five of the board's cards."""


class Reading(NamedTuple):
    """A reading says who has the best hand and why, and who gets each pot."""

    winners: Sequence[int]
    hands: Mapping[int, ShownHand]
    verdict: Phrase
    rule: Rule
    """This rule decided it."""
    notes: Sequence[Phrase]
    pots: Sequence[dict[str, Any]]
    """These are as in a hand's result. There are none if no amount was given."""
    uncalled: Mapping[int, int]
    lows: Mapping[int, ShownHand] = {}
    """In a high-low game, these are the low hands that qualify. The best are among `winners`."""

    def view(self) -> dict[str, Any]:
        """Return the reading as the API shows it, without its rule."""
        hands: dict[str, dict[str, Any]] = {
            str(seat): {"kind": hand.kind, "name": hand.name, "cards": hand.cards}
            for seat, hand in sorted(self.hands.items())
        }
        for seat, low in self.lows.items():
            hands[str(seat)]["low"] = {"name": low.name, "cards": low.cards}
        view = {"winners": self.winners, "hands": hands, "verdict": self.verdict}
        money = {"pots": self.pots, "uncalled": self.uncalled} if self.pots or self.uncalled else {}
        return {**view, "notes": self.notes, **money}
