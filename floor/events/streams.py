"""Tells open streams that a table changed: this process's at once, and the others' through Redis.

They also look at the database every few seconds, whether or not anybody tells them.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import redis
from django.conf import settings

from floor.events.background_sender import BackgroundSender

if TYPE_CHECKING:  # the command line imports this before Django is set up
    from tables.models import Table


class Position(NamedTuple):
    seq: int
    entry: int


class News(NamedTuple):
    """Without a position, a stream must look for itself, and check its token as it does."""

    table: int | None
    position: Position | None = None


closing = Event()

_listeners = defaultdict[int | None, set[Callable[[News], object]]](set)
_subscribed = Event()
_PROCESS = secrets.token_hex(8)
_read = msgspec.json.Decoder(tuple[str, list[News]]).decode


@contextmanager
def listening(table_id: int | None, hear: Callable[[News], object]) -> Iterator[None]:
    """To one table, or with None to all."""
    _listeners[table_id].add(hear)
    try:
        yield
    finally:
        _listeners[table_id].remove(hear)
        if not _listeners[table_id]:
            del _listeners[table_id]


def changed(table: "Table") -> None:
    """Call it once the table is committed as it stands."""
    _spread(News(table.pk, Position(table.seq, table.last_entry)))


def revoked_at(table_id: int) -> None:
    _spread(News(table_id))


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
    _tell(News(None), *_listeners)


def _spread(news: News) -> None:
    _tell(news, news.table, None)
    if settings.REDIS_URL:
        _messenger.send(news)


def _tell(news: News, *table_ids: int | None) -> None:
    for table_id in table_ids:
        for hear in [*_listeners.get(table_id, ())]:
            hear(news)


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
        with suppress(redis.RedisError, OSError, msgspec.DecodeError), _redis().pubsub() as channel:
            channel.subscribe(_channel())
            while not closing.is_set():
                if (message := channel.get_message(timeout=5)) is None:
                    continue
                if message["type"] == "subscribe":
                    _subscribed.set()
                    _tell(News(None), *_listeners)  # for whatever was missed
                    continue
                sender, all_news = _read(message["data"])
                for news in all_news if sender != _PROCESS else ():
                    _tell(news, news.table, None)
        _subscribed.clear()
        time.sleep(1)


def _publish(all_news: list[News]) -> None:
    _redis().publish(_channel(), msgspec.json.encode((_PROCESS, all_news)))


_messenger = BackgroundSender("live updates", _publish)
