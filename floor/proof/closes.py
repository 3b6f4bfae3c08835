"""Closes: signed lists of the last hash of each table's history and of the journal.

One is made after each gaming day. A copy kept elsewhere shows whether the history was later cut
short or rewritten.
"""

import logging
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec
from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from dealing.fields import Unreadable, parse
from floor import journal, periods
from floor.models import Close, Person, Room
from floor.proof import signing
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import hash_of, parse_entry
from tables.models import Entry, Table

log = logging.getLogger(__name__)


class ChainHead(msgspec.Struct):
    """The last entry of one hash chain."""

    table: int | None
    """This is None for the journal."""
    name: str
    entry: int
    hash: str


class CloseContent(msgspec.Struct):
    """The signed part of a close file."""

    kind: Literal["close"]
    format: Literal[1]
    room: str
    day: date | None
    at: datetime
    heads: list[ChainHead]


@atomic_with_retry
def close(*, day: date | None = None, by: Person | None = None) -> Close:
    """Sign and store the current last hashes. Closing a day again returns its existing close."""
    advisory_lock(Lock.CLOSES)
    if day and (existing := Close.objects.filter(day=day).first()):
        return existing
    tables = Table.objects.order_by("pk").values_list("pk", "name", "last_entry", "last_hash")
    heads = [*(ChainHead(*table) for table in tables), ChainHead(None, "journal", *journal.head())]
    now = timezone.now()
    text = signing.sign(CloseContent("close", 1, Room.current().name, day, now, heads))
    stored = Close.objects.create(day=day, at=now, text=text)
    journal.write("closed", by, close=stored.pk, day=day, sha256=hash_of(text))
    return stored


def day_to_close() -> date | None:
    """Return the next gaming day to close, or None if that day is not over.

    The first day to close is the day of the room's first entry.
    """
    room = Room.current()
    if last := Close.objects.aggregate(last=Max("day"))["last"]:
        day: date = last + timedelta(days=1)
    elif first := Entry.objects.order_by("pk").first():
        day = periods.day_of(parse_entry(first.text).at, room)
    else:
        return None
    return day if day < periods.day_of(timezone.now(), room) else None


def copy_to_closes_folder() -> None:
    """Copy recent closes to the `CLOSES_FOLDER` setting's folder, if they are not there yet.

    If the folder is unavailable, a later call copies them.
    """
    if not settings.CLOSES_FOLDER:
        return
    try:
        for stored in Close.objects.defer("text").order_by("-pk")[:100]:
            if not (file := Path(settings.CLOSES_FOLDER) / stored.filename).exists():
                temporary = file.with_suffix(".new")
                temporary.write_text(stored.text)
                temporary.replace(file)
    except OSError as error:
        log.warning("a seal could not be copied to %s: %s", settings.CLOSES_FOLDER, error)


def parse_close(file: bytes) -> tuple[CloseContent, str]:
    """Return a close file's content and its key's fingerprint.

    Raises `Unreadable` if it is not a close, and `ForgedError` if it was altered.
    """
    content, fingerprint = signing.verify(file)
    try:
        return parse(content, CloseContent), fingerprint
    except Unreadable:
        raise Unreadable("is signed, but is not a seal that this floorcall can read") from None
