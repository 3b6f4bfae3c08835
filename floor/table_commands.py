"""A member of staff at a table: what they do goes into the history, and then others are told."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction

from floor.desk import rulings
from floor.events import streams
from floor.events.workers import wake_auditor
from floor.models import Person, Role
from floor.records import downs, slips, visits
from tables.commands import LeaveTable, Sit, Slip, Stand, TakeTable
from tables.entries import Author
from tables.history import writing
from tables.history.writer import Writer


def author(person: Person, device: str) -> Author:
    return Author(person.pk, device, floor=person.pk if person.has_any_role([Role.FLOOR]) else None)


def send(
    *,
    table_id: int,
    body: dict[str, Any],
    key: str | None,
    author: Author,
    clock: writing.Clock = writing.now,
) -> writing.Outcome:
    """Take a body's commands, all or none."""
    batch = body.get("commands")
    commands = batch if isinstance(batch, list) else [body]
    return act(
        table_id=table_id,
        work=partial(take, body=body),
        request=body,
        key=key,
        author=author,
        takes_table=any(isinstance(c, dict) and c.get("type") == "take_table" for c in commands),
        clock=clock,
    )


def take(writer: Writer, body: dict[str, Any]) -> None:
    """A body's commands, each with the floor's own record of it."""
    for taken in writer.take(body):
        match command := taken.command:
            case Slip():
                slips.follow(writer, taken)
            case Sit():
                visits.sat(writer, command)
            case Stand():
                visits.stood(writer, command)
            case TakeTable():
                downs.began(writer)
            case LeaveTable():
                downs.ended(writer)
            case _ if taken.is_ruling:  # a floor command sent straight to a table
                rulings.record(writer, hand=taken.hand, reason=command.reason or "", taken=taken)


@contextmanager
def writers_for(author: Author, *table_ids: int) -> Iterator[list[Writer]]:
    """`history.writing`, and then the telling."""
    with writing.writing(author, *table_ids) as writers:
        yield writers
    for writer in writers:
        transaction.on_commit(partial(streams.changed, writer.table))


def act(*, table_id: int, **how: Any) -> writing.Outcome:
    """`history.write`, and then the telling."""
    outcome = writing.write(table_id=table_id, **how)
    for table in filter(None, (outcome.table, outcome.left)):
        transaction.on_commit(partial(streams.changed, table))
    if outcome.is_due_an_audit:
        transaction.on_commit(partial(wake_auditor, table_id))
    return outcome
