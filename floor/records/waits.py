"""Writes each change of a waiting list in the journal, also those that happen at a table."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from floor import journal
from floor.models import Person, Wait
from tables.history.writer import Writer


def log(event: str, wait: Wait, by: Person | None, **about: Any) -> None:
    where = {"table": wait.table_id, "seat": wait.seat} if wait.table_id else {}
    journal.write(
        f"wait_{event}", by, wait=wait.pk, list=wait.rule_set_id, name=wait.name, **where, **about
    )


def set_status(wait: Wait, status: str, at: datetime) -> None:
    """Change a place's status, with the fields that follow from it, without saving."""
    wait.status, wait.due_at = status, None
    if status == Wait.Status.WAITING:
        wait.table = wait.seat = None
        if wait.kind == Wait.Kind.MUST_MOVE:
            wait.status = Wait.Status.LEFT  # a must-move order comes from the seats, not a list
    wait.ended_at = None if wait.status in Wait.ON_THE_LIST else at


def mark_seated(writer: Writer, waits: Iterable[Wait], seat: int) -> None:
    """Take the player who sat down off these lists.

    Their other lists learn of the visit, so that a call from one of them moves the player.
    """
    for wait in waits:
        wait.table, wait.seat = writer.table, seat
        _change(writer, wait, "seat", Wait.Status.SEATED)
        if wait.joined_with_id:
            account = writer.state.stays[seat].visit
            Wait.objects.filter(joined_with=wait.joined_with_id).update(account=account)


def put_back(writer: Writer, waits: QuerySet[Wait]) -> None:
    """Let these called players wait on, because their seat is gone."""
    for wait in waits:
        _change(writer, wait, "put_back", Wait.Status.WAITING)


def take_off(writer: Writer, waits: QuerySet[Wait]) -> None:
    for wait in waits:
        _change(writer, wait, "leave", Wait.Status.LEFT)


def _change(writer: Writer, wait: Wait, event: str, status: str) -> None:
    set_status(wait, status, writer.at)
    wait.save()
    log(event, wait, Person.objects.filter(pk=writer.author.person or 0).first())
