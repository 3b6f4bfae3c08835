"""Defines the commands that poker variants share."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import force_setattr

from dealing.cards import Card
from dealing.commands import Command
from dealing.fields import MAX_SEAT, Cents, SeatNumber
from dealing.frozen_dict import FrozenDict
from dealing.ui.showdowns import GatheredPots, ShowdownHands

Action = Literal["check", "call", "bet", "fold"]
WhyStray = Literal["premature", "boxed", "extra", "wrong_seat"]

MOST_CARDS = 7
StreetNumber = Annotated[int, msgspec.Meta(ge=1, le=MOST_CARDS)]
Board = Annotated[tuple[Card, ...], msgspec.Meta(max_length=5)]


class SeatCommand(Command, frozen=True):
    seat: SeatNumber


class CardCommand(SeatCommand, frozen=True):
    card: Card


class Deal(CardCommand, frozen=True):
    """Give a seat its next card. A card that is due down may be `??`."""


class DealDown(Command, frozen=True):
    """Deal every card that is due face down before the next up card or action.

    They are unseen, unless `cards` names them in the order of the deal.
    """

    cards: Annotated[tuple[Card, ...], msgspec.Meta(max_length=52)] = ()


class DealBoard(Command, frozen=True):
    """Put the next card on the board."""

    card: Card


class Show(CardCommand, frozen=True):
    """At the showdown, a player shows one down card."""


class Straddle(SeatCommand, frozen=True):
    """Post a live blind before the deal. `to` defaults to twice the highest blind."""

    to: Cents | None = None


class BringIn(SeatCommand, frozen=True):
    """Open the first street for the bring-in, which is less than a full bet."""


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
    """The dealer exposed a down card. The street says whether it plays, and which way up."""


class PlayerExposed(CardCommand, frozen=True):
    """A player exposed their down card, which plays on as a down card."""


class DeclareAllIn(SeatCommand, frozen=True):
    """After the dealer exposed its card, a seat is all-in for what it has put in."""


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

    position: Annotated[int, msgspec.Meta(ge=1, le=MOST_CARDS)]


class ReplaceCard(Command, frozen=True):
    """Correct the up card that `was` entered. If `card` is up too, the two change places."""

    is_correction = True

    was: Card
    card: Card


class SeatAsItLies(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A seat's cards, with `??` for each down card, and the `bet` that lies in front of it.

    `wild` says that its joker was due face down. A seat that is `out` has folded behind its bet.
    """

    cards: Annotated[tuple[Card, ...], msgspec.Meta(max_length=MOST_CARDS)] = ()
    bet: Cents = 0
    all_in: bool = False
    wild: bool = False
    out: bool = False


class PickUp(Command, frozen=True):
    """Begin the log from the table as it lies. A seat that is not named is out.

    If nobody has bet, the seats from the first to act up to `to_act` have checked, unless `checked`
    lists them. `betting_over` says that this street has no more betting.
    """

    begins_the_log = True

    street: StreetNumber
    pots: GatheredPots
    seats: dict[SeatNumber, SeatAsItLies]
    to_act: SeatNumber | None = None
    checked: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] | None = None
    betting_over: bool = False
    board: Board = ()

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
    board: Board = ()

    @property
    def names_a_card(self) -> bool:
        return bool(self.hands or self.board)
