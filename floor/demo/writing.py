"""Writes to a table's history as a member of the demo's staff, at a given time."""

from collections.abc import Iterable
from datetime import datetime

from dealing.commands import Command
from floor import table_commands
from floor.models import Person
from tables.history.writer import Writer

DEVICE = "demo"


class RefusedError(Exception):
    """A table refused what the demo sent to it."""


def perform(table: int, action: table_commands.Action, *, by: Person, at: datetime) -> None:
    """Run an action on a locked table, or raise `RefusedError`."""
    author = table_commands.author(by, DEVICE)
    if refusal := table_commands.perform(table, action, author=author, at=at).refusal:
        raise RefusedError(f"table {table} refused the demo: {refusal['in_english']}")


def send(table: int, commands: Iterable[Command], *, by: Person, at: datetime) -> None:
    """Apply all of these commands, or raise `RefusedError`."""

    def action(writer: Writer) -> None:
        for command in commands:
            table_commands.apply(writer, command)

    perform(table, action, by=by, at=at)


def set_open(table: int, is_open: bool, *, by: Person, at: datetime) -> None:
    """Open a table, or close an empty one. `tables.change` can do that only at the present time."""

    def action(writer: Writer) -> None:
        writer.change_settings(is_open=is_open)

    perform(table, action, by=by, at=at)
