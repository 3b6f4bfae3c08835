"""Tells this process's open streams that a table changed. They read what from the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

_listeners: dict[Callable[[], object], int | None] = {}

closing = Event()


@contextmanager
def listening(table_id: int | None, wake: Callable[[], object]) -> Iterator[None]:
    """To one table, or with None to all."""
    _listeners[wake] = table_id
    try:
        yield
    finally:
        del _listeners[wake]


def changed(table_id: int) -> None:
    for wake, listened_to in _listeners.copy().items():
        if listened_to in (table_id, None):
            wake()


def close() -> None:
    """The server is stopping, and should not wait for its streams."""
    closing.set()
    for wake in _listeners.copy():
        wake()
