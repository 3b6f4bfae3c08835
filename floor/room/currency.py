"""Formats money in the room's currency for the length of a request or a job."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from dealing.phrases import override_currency
from floor.models.room import CURRENCIES, Room
from tables.db import raw_sql


@contextmanager
def room_currency() -> Iterator[None]:
    """Use the room's symbol in the block. It is read once, when the first amount is formatted."""
    with override_currency(cache(_read_symbol)):
        yield


def _read_symbol() -> str:
    latest = raw_sql.select(Room, ["currency"], limit=1)
    return CURRENCIES[latest[0][0] if latest else Room().currency]
