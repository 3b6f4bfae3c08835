"""Formats money in the room's currency for the length of a request or a job."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from dealing.phrases import override_currency
from floor.models.room import CURRENCIES, Room


@contextmanager
def room_currency() -> Iterator[None]:
    """Use the room's symbol in the block. It is read once, when the first amount is formatted."""
    with override_currency(cache(_read_symbol)):
        yield


def _read_symbol() -> str:
    (currency,) = Room.current_values("currency")
    return CURRENCIES[currency]
