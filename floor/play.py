"""A member of staff at a table: what they do goes into the history, and then others are told."""

from functools import partial
from typing import Any

from django.db import transaction

from floor import live
from floor.desk import rulings
from floor.jobs.waking import wake_auditor
from floor.models import Person, Role
from tables import history
from tables.entries import Author


def author(person: Person, device: str) -> Author:
    return Author(person.pk, device, floor=person.pk if person.has_any([Role.FLOOR]) else None)


def send(
    *,
    table_id: int,
    body: dict[str, Any],
    key: str | None,
    author: Author,
    clock: history.Clock = history.now,
) -> history.Outcome:
    """Take a body's commands, all or none."""
    batch = body.get("commands")
    commands = batch if isinstance(batch, list) else [body]
    return act(
        table_id=table_id,
        work=partial(rulings.take_commands, body=body),
        request=body,
        key=key,
        author=author,
        takes_table=any(isinstance(c, dict) and c.get("type") == "take_table" for c in commands),
        clock=clock,
    )


def act(*, table_id: int, **how: Any) -> history.Outcome:
    """`history.write`, and then the telling."""
    outcome = history.write(table_id=table_id, **how)
    for table in filter(None, (outcome.table, outcome.left)):
        transaction.on_commit(partial(live.changed, table.pk))
    if outcome.is_due_an_audit:
        transaction.on_commit(partial(wake_auditor, table_id))
    return outcome
