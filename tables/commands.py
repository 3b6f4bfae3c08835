"""The commands that any table accepts, whatever its game: seating, dealers, slips and notes."""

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
    section: Name | None = None
    tournament: bool = False


class TakeTable(Command, frozen=True):
    """Make the sender this table's dealer, which ends their hold on any other table."""


class LeaveTable(Command, frozen=True):
    """Leave the table without a dealer."""


class Sit(Command, frozen=True):
    """Seat a player, which begins a stay. Without `stack`, their chips are not counted.

    `score` is the score that they bring, and `member` is the id of a player whom the room knows.
    `moved` marks a player whom the podium moved, whose chips are therefore no buy-in. The name of a
    `walk_in` is not looked up in the room's directory. `was_called` says that this is the walk-in
    who was called to the seat, whatever name the list has for them.
    """

    seat: SeatNumber
    stack: Cents | None = None
    player: Name | None = None
    score: Points = 0
    member: Id | None = None
    moved: bool = False
    walk_in: bool = False
    was_called: bool = False


class AtSeat(Command, frozen=True):
    seat: SeatNumber


class Stand(AtSeat, frozen=True):
    """Take a player out of their seat, which ends their stay."""


class SitOut(AtSeat, frozen=True):
    """Leave a seated player out of the hands that follow."""


class SitIn(AtSeat, frozen=True):
    """Deal a player in again, from the next hand."""


class Hold(AtSeat, frozen=True):
    """Keep the seat of a player who is away. They sit out until `sit_in`."""

    minutes: Annotated[int, msgspec.Meta(ge=1, le=240)] = HELD_MINUTES


class AddChips(AtSeat, frozen=True):
    """Add chips that a player has bought to their stack."""

    amount: PositiveCents


class MoveButton(AtSeat, frozen=True):
    """Put the button at this seat for the next hand."""


class Settle(AtSeat, frozen=True):
    """Put what a seated player is owed on their stack, or take what they owe from it."""


class StartHand(Command, frozen=True):
    """Deal in the seated players who are not sitting out and can pay."""


class ResetScores(Command, frozen=True):
    """Set every score back to zero, between hands."""


class Slip(Command, frozen=True):
    """A slip records business of the table that belongs to no hand, such as a fill."""


class TimeCharge(Slip, frozen=True):
    """Charge every seated player who can pay for this half hour."""


class Waive(Slip, frozen=True):
    """Waive the collection of one seat, or of all, for the next `times` hands or half hours.

    With `amount`, no more than that is waived each time.
    """

    floor_only = True

    seat: SeatNumber | None = None
    times: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1
    amount: PositiveCents | None = None


class Tip(Slip, frozen=True):
    """Record chips that a player gives the dealer from their stack."""

    seat: SeatNumber
    amount: PositiveCents


class ChangeDeck(Slip, frozen=True):
    """Record that the table got a new deck."""


class Fill(Slip, frozen=True):
    """Record chips that come from the cage to the table's tray."""

    amount: PositiveCents


class Credit(Slip, frozen=True):
    """Record chips that go from the table's tray to the cage."""

    amount: PositiveCents


class PromoPayout(Slip, frozen=True):
    """Pay a player from the promotional drop. With `override`, the house covers a shortfall."""

    floor_only = True

    seat: SeatNumber
    amount: PositiveCents


class Note(Command, frozen=True):
    """Add text to the history, without changing the table."""

    text: Text


class UndoTap(Command, frozen=True):
    """Take back the last thing that was done at the table.

    It is recorded as the command that does this: `undo`, `retract`, `cancel_start` or `take_back`.
    """


class TakeBack(Command, frozen=True):
    """Take back the table's own `command` of that `entry`. Only `undo_tap` can send this."""

    entry: int
    command: dict[str, Any]


class MarkMisdeal(Command, frozen=True):
    """End the hand as a misdeal. Offline it needs no floor, and is an audit exception."""


class Unapplied(Command, frozen=True):
    """Store entries that a tablet queued and the table refused, with the refusal's `code`.

    With `finish`, the hand that they were `meant_for` is finished as a summary if it still runs.
    """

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
    Settle,
    StartHand,
    ResetScores,
    TimeCharge,
    Waive,
    Tip,
    ChangeDeck,
    Fill,
    Credit,
    PromoPayout,
    Note,
    UndoTap,
    MarkMisdeal,
    Unapplied,
)
UNDOABLE = (Sit, AtSeat, Slip, Note, ResetScores)
"""Undo stops at these commands before it reaches the hand's. So it does at a recount."""


def any_command(game: AnyGame) -> Any:
    """Return the union of every command type that a table of this game accepts."""
    return command_union(game, *TABLE_COMMANDS)
