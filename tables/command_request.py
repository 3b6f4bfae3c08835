"""Parses the body of a request that sends commands to a table."""

from datetime import datetime
from typing import Annotated, Any, NamedTuple, Self

import msgspec

from dealing.commands import Command
from dealing.fields import Unreadable, parse
from dealing.game import AnyGame
from dealing.hand_record import command_parser
from tables.commands import TABLE_COMMANDS

MAX_COMMANDS_AT_ONCE = 500

Seq = Annotated[int, msgspec.Meta(ge=0)]


class Envelope(msgspec.Struct, frozen=True, omit_defaults=True):
    """The fields that a body may have beside its commands."""

    after: Seq | None = None
    """The table's `seq` as the sender last saw it."""
    hand: int | None = None
    """The id of the hand that the commands are meant for."""
    device_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    """The time on the sender's clock."""
    fill_in: bool = False
    """Whether to record also what needs no tap of its own, such as the down cards that are due."""


class CommandRequest(NamedTuple):
    """A body with one command or with `{commands: [...]}`, and its parsed envelope.

    The commands are still JSON. Which commands exist depends on the table's game, and that is
    certain only once the table is locked.
    """

    body: dict[str, Any]
    envelope: Envelope

    @classmethod
    def from_body(cls, body: dict[str, Any]) -> Self:
        return cls(body, parse(body, Envelope))

    @property
    def takes_table(self) -> bool:
        """Whether one of the commands is `take_table`, which also locks the dealer's last table."""
        batch = self.body.get("commands")
        commands = batch if isinstance(batch, list) else [self.body]
        return any(isinstance(one, dict) and one.get("type") == "take_table" for one in commands)

    def parse_commands(self, game: AnyGame) -> list[Command]:
        """Return the commands as this game's types, or raise `Unreadable`."""
        fields = {k: v for k, v in self.body.items() if k not in Envelope.__struct_fields__}
        if "commands" not in fields:
            return [_parse_command(game, fields, "")]
        batch = fields.pop("commands")
        if fields:
            raise Unreadable("Cannot stand beside `commands`", next(iter(fields)))
        if not isinstance(batch, list) or not 1 <= len(batch) <= MAX_COMMANDS_AT_ONCE:
            raise Unreadable(f"Must be a list of 1 to {MAX_COMMANDS_AT_ONCE} commands", "commands")
        return [_parse_command(game, one, f"commands[{index}]") for index, one in enumerate(batch)]


def _parse_command(game: AnyGame, value: object, path: str) -> Command:
    if isinstance(value, dict):  # so that an item of `allowed` can be sent back as it came
        value = {key: field for key, field in value.items() if key != "hints"}
    try:
        return command_parser(game, *TABLE_COMMANDS)(value)
    except Unreadable as error:
        raise error.within(path) from None
