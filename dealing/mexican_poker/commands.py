"""Defines the commands of Mexican Poker."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import force_setattr

from dealing.cards import Card
from dealing.commands import Command
from dealing.fields import MAX_SEAT, Cents, SeatNumber, Unreadable
from dealing.frozen_dict import FrozenDict
from dealing.ui.showdowns import GatheredPots, ShowdownHands

Action = Literal["check", "call", "bet", "fold"]
WhyStray = Literal["premature", "boxed", "extra", "wrong_seat"]


class SeatCommand(Command, frozen=True):
    seat: SeatNumber


class CardCommand(SeatCommand, frozen=True):
    card: Card


class Deal(CardCommand, frozen=True):
    """Give a seat its next card. A card that is due down may be `??`."""


class TurnUp(CardCommand, frozen=True):
    """Between streets, a player turns the down card up to get the next one down."""


class Show(CardCommand, frozen=True):
    """At the showdown, a player shows the down card."""


class Check(SeatCommand, frozen=True):
    """Check, when there is no bet to match."""


class Call(SeatCommand, frozen=True):
    """Match the highest bet, or as much of it as the seat has."""


class StringRaise(SeatCommand, frozen=True):
    """A player tried to raise in two motions without a word, which is a call."""


class LargeChip(SeatCommand, frozen=True):
    """A player put out one large chip against a bet without a word, which is a call."""


class Bet(SeatCommand, frozen=True):
    """Bet or raise. `to` is the seat's total for this street."""

    to: Cents


class AllIn(SeatCommand, frozen=True):
    """Bet all that the seat has. `to` is needed where the stack is not counted."""

    to: Cents | None = None


class Fold(SeatCommand, frozen=True):
    """Give up the hand."""


class Push(Command, frozen=True):
    """Pay the pots. `paid` records that the dealer paid otherwise than the cards say."""

    retractable = True

    paid: dict[SeatNumber, Cents] | None = None

    def __post_init__(self) -> None:
        if self.paid is not None:
            force_setattr(self, "paid", FrozenDict(self.paid))


class HoldPot(Command, frozen=True):
    """End the hand with its pots unpaid, until a ruling releases them."""

    floor_only = True


class DealerExposed(CardCommand, frozen=True):
    """The dealer exposed a down card, which is now an up card."""


class PlayerExposed(CardCommand, frozen=True):
    """A player exposed their down card, which plays on as a down card."""


class DeclareAllIn(SeatCommand, frozen=True):
    """After the dealer exposed its card, a seat is all-in for what it has put in."""


class OutOfSequence(Command, frozen=True):
    """Cards went to the wrong seats. Street 2 takes `missed`; later streets take `cards`."""

    floor_only = True

    street: Annotated[int, msgspec.Meta(ge=2, le=5)]
    missed: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] | None = None
    cards: dict[SeatNumber, Card] | None = None

    def __post_init__(self) -> None:
        if self.street == 2 and self.missed is None:
            raise Unreadable("Is missing; street 2 needs the seats that were missed", "missed")
        if self.street == 2 and self.cards:
            raise Unreadable("Is for streets 3 to 5", "cards")
        if self.street > 2 and not self.cards:
            raise Unreadable("Must name a seat and the card that belongs to it", "cards")
        if self.street > 2 and self.missed:
            raise Unreadable("Is for street 2", "missed")
        if self.cards is not None:
            force_setattr(self, "cards", FrozenDict(self.cards))


class StrayCard(Command, frozen=True):
    """A card came off the deck and does not play. `card` is left out if nobody saw it."""

    why: WhyStray
    card: Card | None = None
    seat: SeatNumber | None = None


class WrongButton(Command, frozen=True):
    """The button was in the wrong place, or the deal began at the wrong seat."""

    floor_only = True


class BurnError(Command, frozen=True):
    """The dealer `burned` no card before this street, or two."""

    floor_only = True

    burned: Literal[0, 2]


class FoundChips(SeatCommand, frozen=True):
    """The floor decides whether the chips that were found behind an all-in seat `played`."""

    floor_only = True

    played: bool


class Mucked(SeatCommand, frozen=True):
    """A card touched the muck, and the hand is dead."""


class Retrieve(SeatCommand, frozen=True):
    """The floor makes a dead hand live again."""

    floor_only = True

    @property
    def favored_seats(self) -> list[int]:
        return [self.seat]


class Indicated(SeatCommand, frozen=True):
    """A player made a gesture, or put out too few chips, toward an action."""

    action: Action
    action_behind: bool = False
    unaware_of_raise: bool = False


class Flashed(SeatCommand, frozen=True):
    """The seat showed its cards to another player."""


class DemandShow(SeatCommand, frozen=True):
    """A player asks to see what this seat flashed."""


class RabbitHunt(Command, frozen=True):
    """A player asks to see the discards or the stub, which is always refused."""

    seat: SeatNumber | None = None


class CorrectCard(CardCommand, frozen=True):
    """Correct a mistyped card."""

    is_correction = True

    position: Annotated[int, msgspec.Meta(ge=1, le=5)]


class ReplaceCard(Command, frozen=True):
    """Correct the up card that `was` entered. If `card` is up too, the two change places."""

    is_correction = True

    was: Card
    card: Card


class SeatAsItLies(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A seat's cards, with `??` for the down card, and the `bet` that lies in front of it.

    `wild` says that its joker was due face down. A seat that is `out` has folded behind its bet.
    """

    cards: Annotated[tuple[Card, ...], msgspec.Meta(max_length=5)] = ()
    bet: Cents = 0
    all_in: bool = False
    wild: bool = False
    out: bool = False


class PickUp(Command, frozen=True):
    """Begin the log from the table as it lies. A seat that is not named is out.

    If nobody has bet, the seats from the best board up to `to_act` have checked, unless `checked`
    lists them. `betting_over` says that this street has no more betting.
    """

    begins_the_log = True

    street: Annotated[int, msgspec.Meta(ge=2, le=5)]
    pots: GatheredPots
    seats: dict[SeatNumber, SeatAsItLies]
    to_act: SeatNumber | None = None
    checked: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] | None = None
    betting_over: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "seats", FrozenDict(self.seats))

    @property
    def names_a_card(self) -> bool:
        return True


class CatchUp(PickUp, frozen=True):
    """Bring a log that has fallen behind up to the table as it lies."""


class ReadShowdown(Command, frozen=True):
    """Keep a showdown with the summary hand that it ended. No `hands` withdraws an earlier one."""

    undoable_after_the_end = True

    hands: ShowdownHands
    pots: GatheredPots = ()

    @property
    def names_a_card(self) -> bool:
        return bool(self.hands)
