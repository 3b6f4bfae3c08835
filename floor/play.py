"""A member of staff at a table: their command goes into the history, and then others are told."""

from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from floor import live
from floor.jobs.tasks import wake_auditor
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
    clock: history.Clock = timezone.now,
) -> history.Outcome:
    outcome = history.submit(table_id=table_id, body=body, key=key, author=author, clock=clock)
    for table in filter(None, (outcome.table, outcome.left)):
        transaction.on_commit(partial(live.changed, table.pk))
    if outcome.is_due_an_audit:
        transaction.on_commit(partial(wake_auditor, table_id))
    return outcome
