"""Each gaming day closes with a signed list of every chain's last hash, to be kept elsewhere."""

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
    table: int | None
    """None for the journal."""
    name: str
    entry: int
    hash: str


class CloseContent(msgspec.Struct):
    kind: Literal["close"]
    format: Literal[1]
    room: str
    day: date | None
    at: datetime
    heads: list[ChainHead]


@atomic_with_retry
def close(*, day: date | None = None, by: Person | None = None) -> Close:
    """The hashes are those of this moment. Closing a day twice gives the first close."""

    advisory_lock(Lock.CLOSES)
    if day and (made := Close.objects.filter(day=day).first()):
        return made
    tables = Table.objects.order_by("pk").values_list("pk", "name", "last_entry", "last_hash")
    heads = [*(ChainHead(*table) for table in tables), ChainHead(None, "journal", *journal.head())]
    now = timezone.now()
    text = signing.sign(CloseContent("close", 1, Room.current().name, day, now, heads))
    made = Close.objects.create(day=day, at=now, text=text)
    journal.write("closed", by, close=made.pk, day=day, sha256=hash_of(text))
    return made


def day_to_close() -> date | None:
    """The earliest gaming day that is over and has no close, since the room's first table."""
    room = Room.current()
    if last := Close.objects.aggregate(last=Max("day"))["last"]:
        day: date = last + timedelta(days=1)
    elif first := Entry.objects.order_by("pk").first():
        day = periods.day_of(parse_entry(first.text).at, room)
    else:
        return None
    return day if day < periods.day_of(timezone.now(), room) else None


def copy_to_closes_folder() -> None:
    """Into the folder that the room keeps elsewhere. One that is away gets them when it is back."""
    if not settings.CLOSES_FOLDER:
        return
    try:
        for made in Close.objects.defer("text").order_by("-pk")[:100]:
            if not (file := Path(settings.CLOSES_FOLDER) / made.filename).exists():
                (draft := file.with_suffix(".new")).write_text(made.text)
                draft.replace(file)
    except OSError as error:
        log.warning("a close could not be copied to %s: %s", settings.CLOSES_FOLDER, error)


def parse_close(file: bytes) -> tuple[CloseContent, str]:
    """With the fingerprint of its key. Raises `Unreadable` or `ForgedError`."""
    content, fingerprint = signing.verify(file)
    try:
        return parse(content, CloseContent), fingerprint
    except Unreadable:
        raise Unreadable("is signed, but is not a close that this floorcall can read") from None
