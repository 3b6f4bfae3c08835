"""Tells this process's open streams that a table changed. They read what from the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

_listeners: dict[Callable[[], object], int] = {}

closing = Event()


@contextmanager
def listening(table_id: int, wake: Callable[[], object]) -> Iterator[None]:
    _listeners[wake] = table_id
    try:
        yield
    finally:
        del _listeners[wake]


def changed(table_id: int) -> None:
    for wake, listened_to in _listeners.copy().items():
        if listened_to == table_id:
            wake()


def close() -> None:
    """The server is stopping, and should not wait for its streams."""
    closing.set()
    for wake in _listeners.copy():
        wake()
