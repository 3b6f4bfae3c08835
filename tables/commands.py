"""What a table is told, apart from the commands of its game."""

from typing import Annotated, Any, Literal

import msgspec

from dealing.commands import Command
from dealing.fields import (
    Cents,
    Id,
    Name,
    Points,
    PositiveCents,
    SeatNumber,
    Text,
)
from dealing.game import AnyGame
from dealing.hand_record import command_union
from dealing.money.fees import Fees

HELD_MINUTES = 20

Recording = Literal["full", "summary"]


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    name: Name
    game: str
    rules: dict[str, Any] = {}
    recording: Recording = "full"
    fees: Fees | None = None
    size: SeatNumber | None = None


class TakeTable(Command, frozen=True):
    """The sender is now this table's dealer, and no other table's."""


class LeaveTable(Command, frozen=True):
    """The table has no dealer now."""


class Sit(Command, frozen=True):
    """Begin a stay. Without `stack`, its chips are not counted. `score` is what it brings.

    `member` is the id of a player whom the room knows.
    """

    seat: SeatNumber
    stack: Cents | None = None
    player: Name | None = None
    score: Points = 0
    member: Id | None = None


class AtSeat(Command, frozen=True):
    seat: SeatNumber


class Stand(AtSeat, frozen=True):
    pass


class SitOut(AtSeat, frozen=True):
    pass


class SitIn(AtSeat, frozen=True):
    pass


class Hold(AtSeat, frozen=True):
    """Keep the seat of a player who is away. They sit out until `sit_in`."""

    minutes: Annotated[int, msgspec.Meta(ge=1, le=240)] = HELD_MINUTES


class AddChips(AtSeat, frozen=True):
    amount: PositiveCents


class MoveButton(AtSeat, frozen=True):
    pass


class StartHand(Command, frozen=True):
    """Deal in the seated players who are not sitting out and can pay."""


class ResetScores(Command, frozen=True):
    """Between hands, the players agree to start again from nothing."""


class Slip(Command, frozen=True):
    """Business of the table that belongs to no hand."""


class TimeCharge(Slip, frozen=True):
    """Every seated player pays for this half hour."""


class Waive(Slip, frozen=True):
    """One seat, or all, pays no collection for the next `times` hands or half hours."""

    floor_only = True

    seat: SeatNumber | None = None
    times: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1


class ChangeDeck(Slip, frozen=True):
    pass


class Fill(Slip, frozen=True):
    """Chips come to the table's tray from the cage."""

    amount: PositiveCents


class Credit(Slip, frozen=True):
    """Chips go from the table's tray to the cage."""

    amount: PositiveCents


class PromoPayout(Slip, frozen=True):
    """Out of the promotional drop. With `override`, the house advances what that lacks."""

    floor_only = True

    seat: SeatNumber
    amount: PositiveCents


class Note(Command, frozen=True):
    """Words for the history, which change nothing."""

    text: Text


class UndoTap(Command, frozen=True):
    """Take back all that the latest request did to the hand. It is recorded as what it came to:
    `undo`, `retract` or `cancel_start`."""


class Unapplied(Command, frozen=True):
    """Keep entries that a tablet took and the table could not, with the `code` of the refusal.
    With `finish`, the hand that they were `meant_for` is finished as a summary if it still runs."""

    code: Name
    entries: list[dict[str, Any]]
    meant_for: int | None = None
    finish: bool = False


TABLE_COMMANDS = (
    TakeTable,
    LeaveTable,
    Sit,
    Stand,
    SitOut,
    SitIn,
    Hold,
    AddChips,
    MoveButton,
    StartHand,
    ResetScores,
    TimeCharge,
    Waive,
    ChangeDeck,
    Fill,
    Credit,
    PromoPayout,
    Note,
    UndoTap,
    Unapplied,
)


def any_command(game: AnyGame) -> Any:
    """Return the union of every command type that a table of this game accepts."""
    return command_union(game, *TABLE_COMMANDS)
