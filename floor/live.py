"""Tells open streams that a table changed: this process's at once, and the others' through Redis.

They read what changed from the database, and look every few seconds even if nobody tells them.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from threading import Event, Thread

import redis
from django.conf import settings

from floor.messenger import Messenger

closing = Event()

_listeners = defaultdict[int | None, set[Callable[[], object]]](set)
_subscribed = Event()
_PROCESS = secrets.token_hex(8)


@contextmanager
def listening(table_id: int | None, wake: Callable[[], object]) -> Iterator[None]:
    """To one table, or with None to all."""
    _listeners[table_id].add(wake)
    try:
        yield
    finally:
        _listeners[table_id].remove(wake)
        if not _listeners[table_id]:
            del _listeners[table_id]


def changed(table_id: int) -> None:
    _wake(table_id, None)
    if settings.REDIS_URL:
        _messenger.send(table_id)


def listen_to_others() -> None:
    if settings.REDIS_URL:
        Thread(target=_subscribe, name="subscriber", daemon=True).start()


def hears_others() -> bool | None:
    """None where there are no others."""
    return _subscribed.is_set() if settings.REDIS_URL else None


def listeners() -> int:
    return sum(map(len, [*_listeners.values()]))


def close() -> None:
    """The server is stopping, and should not wait for its streams."""
    closing.set()
    _wake(*_listeners)


def _wake(*table_ids: int | None) -> None:
    for table_id in table_ids:
        for wake in [*_listeners.get(table_id, ())]:
            wake()


@cache
def _redis() -> redis.Redis:
    how = {"socket_timeout": 5, "socket_connect_timeout": 2, "health_check_interval": 10}
    client: redis.Redis = redis.Redis.from_url(settings.REDIS_URL or "", **how)
    return client


def _channel() -> str:
    """Channels are shared by all of a server's databases, and each room has one of those."""
    return f"floorcall.{_redis().get_connection_kwargs().get('db', 0)}.changed"


def _subscribe() -> None:
    while not closing.is_set():
        with suppress(redis.RedisError, OSError), _redis().pubsub() as news:
            news.subscribe(_channel())
            while not closing.is_set():
                if (message := news.get_message(timeout=5)) is None:
                    continue
                if message["type"] == "subscribe":
                    _subscribed.set()
                    _wake(*_listeners)  # for whatever was missed
                elif not message["data"].endswith(_PROCESS.encode()):
                    _wake(int(message["data"].split()[0]), None)
        _subscribed.clear()
        time.sleep(1)


_messenger = Messenger[int](
    "live updates", lambda table: _redis().publish(_channel(), f"{table} {_PROCESS}")
)
