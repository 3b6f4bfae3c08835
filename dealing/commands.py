"""Defines the base class of commands, and the commands that all games share."""

import re
from typing import Annotated, ClassVar

import msgspec
from msgspec.structs import force_setattr

from dealing.cards import UNSEEN
from dealing.fields import MAX_CENTS, MAX_SEAT, Cents, SeatNumber, Text, Unreadable
from dealing.frozen_dict import FrozenDict
from dealing.phrases import Gain, Phrase


def _type_name(class_name: str) -> str:
    """Return a command's stored `type`: its class name in snake case."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Command(
    msgspec.Struct,
    tag=_type_name,
    tag_field="type",
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """A command is one entry in a hand's record. Renaming a subclass changes its stored `type`."""

    retractable: ClassVar[bool] = False
    """If this command ends a hand, `Retract` may take it back."""
    is_correction: ClassVar[bool] = False
    """This command corrects or takes back an earlier one."""
    undoable_after_the_end: ClassVar[bool] = False
    """`Undo` may take this command back although its hand has ended."""
    begins_the_log: ClassVar[bool] = False
    """While only this command stands, `CancelStart` may take it back with the hand's start."""

    reason: Text | None = None
    as_played: bool = False
    override: bool = False

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def floor_only(self) -> bool:
        """Return whether only the floor may send this command."""
        return False

    @property
    def names_a_card(self) -> bool:
        card = getattr(self, "card", None)
        return card not in (None, UNSEEN) or bool(getattr(self, "cards", None))

    @property
    def favored_seats(self) -> list[int]:
        """Return the seats that plainly gain when this command is a ruling."""
        return []


class Undo(Command, frozen=True):
    """Take back the latest commands of the hand that still stand."""

    is_correction = True

    count: Annotated[int, msgspec.Meta(ge=1, le=10_000)] = 1


class Void(Command, frozen=True):
    """End the hand with all money returned."""

    floor_only = True


class Misdeal(Command, frozen=True):
    """End the hand as a misdeal, with all money returned."""

    floor_only = True


class Foul(Command, frozen=True):
    """The floor kills a hand, which takes its player out of the rest of the play."""

    floor_only = True

    seat: SeatNumber


class Abandoned(Command, frozen=True):
    """A player left the table in the middle of the hand."""

    retractable = True

    seat: SeatNumber


class PlayerMove(Command, frozen=True):
    """A player makes a move. With `override`, the floor lets it stand against the rules."""

    retractable = True

    seat: SeatNumber

    @property
    def floor_only(self) -> bool:
        return self.override

    @property
    def favored_seats(self) -> list[int]:
        return [self.seat] if self.override else []


class AdjustScore(Command, frozen=True):
    """Add points to a seat's score, or take some off, during the latest hand or after it."""

    floor_only = True

    seat: SeatNumber
    points: Annotated[int, msgspec.Meta(ge=-1000, le=1000)]

    def __post_init__(self) -> None:
        if not self.points:
            raise Unreadable("Changes no score", "points")

    @property
    def favored_seats(self) -> list[int]:
        return [self.seat] if self.points > 0 else []


class SetStack(Command, frozen=True):
    """Record a recount of a player's chips. A null `stack` stops counting them."""

    seat: SeatNumber
    stack: Cents | None


class Summary(Command, frozen=True):
    """A summary ends a hand with no more than its winner and the size of its pot.

    `split` has the other seats that shared the pot. With `reduced`, the hand ended early, so a fee
    from the pot is the modified drop.
    """

    retractable = True

    winner: SeatNumber | None = None
    pot: Cents | None = None
    reduced: bool = False
    split: Annotated[tuple[SeatNumber, ...], msgspec.Meta(max_length=MAX_SEAT)] = ()

    def __post_init__(self) -> None:
        if self.split and self.winner is None:
            raise Unreadable(Phrase("Is missing"), "winner")
        if len(set(self.winners)) < len(self.winners):
            raise Unreadable(Phrase("Names a seat twice"), "split")

    @property
    def winners(self) -> list[int]:
        return [] if self.winner is None else sorted([self.winner, *self.split])


class FinishAsSummary(Summary, frozen=True):
    """End a hand whose play was not followed. The collection stands."""


class NextHand(Summary, frozen=True):
    """Record one whole hand, with its collection and no play."""


class Retract(Command, frozen=True):
    """Take back the dealer's ending of the latest hand.

    `never_dealt` says that a hand of one touch was recorded by mistake, and not called off.
    """

    is_correction = True

    never_dealt: bool = False


class CancelStart(Command, frozen=True):
    """Take back the start of a hand in which nothing has been entered. It ends as void."""


HOUSE, HELD = "house", "held"


class Adjust(Command, frozen=True):
    """After the hand, move money between its seats, the `house` and the `held` pot."""

    floor_only = True

    amounts: dict[str, Annotated[int, msgspec.Meta(ge=-MAX_CENTS, le=MAX_CENTS)]]

    def __post_init__(self) -> None:
        if not all(re.fullmatch(f"[1-9][0-9]?|{HOUSE}|{HELD}", key) for key in self.amounts):
            raise Unreadable(Phrase("Its keys are seat numbers, or house"), "amounts")
        if total := sum(self.amounts.values()):
            problem = Phrase("Must sum to zero, and sums to {total}", total=Gain(total))
            raise Unreadable(problem, "amounts")
        if not any(self.amounts.values()):
            raise Unreadable(Phrase("Moves no money"), "amounts")
        force_setattr(self, "amounts", FrozenDict(self.amounts))

    @property
    def favored_seats(self) -> list[int]:
        return [int(seat) for seat, gain in self.amounts.items() if seat.isdigit() and gain > 0]


COMMON_COMMANDS = (Undo, Void, SetStack, FinishAsSummary, NextHand, Retract, CancelStart)
