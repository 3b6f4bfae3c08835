"""A stream by itself, with the database's answer and the order of the news chosen by the test."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from api.server import stream
from floor.events import streams
from tables.models import Table

HEARTBEAT = b": still here\n\n"

either_stream = pytest.mark.parametrize("table_id", [1, None], ids=["table", "room"])


@pytest.fixture(autouse=True)
def stored(monkeypatch, settings):
    settings.REDIS_URL = None
    positions = {1: streams.Position(3, 3)}
    monkeypatch.setattr(stream, "_positions", lambda *_: dict(positions))
    monkeypatch.setattr(stream, "ROOM_GAP_SECONDS", 0)
    return positions


def changed(seq):
    return b'id: %d\nevent: changed\ndata: {"seq":%d,"entry":%d}\n\n' % (seq, seq, seq)


async def tell(seq):
    streams.notify_changed(Table(pk=1, seq=seq, last_entry=seq))
    await asyncio.sleep(0.01)  # so that the stream hears each piece of news by itself


@asynccontextmanager
async def opened(table_id, query=b""):
    """Gives what waits for the stream's next words."""
    sent, received = asyncio.Queue(), asyncio.Queue()

    async def heard():
        return (await sent.get())["body"]

    scope = {"headers": [], "query_string": query}
    async with asyncio.timeout(30), asyncio.TaskGroup() as tasks:
        tasks.create_task(stream.stream(table_id, scope, received.get, sent.put))
        assert (await sent.get())["status"] == 200
        yield heard
        await received.put({"type": "http.disconnect"})


@either_stream
def test_news_that_comes_late_is_passed_over(table_id, monkeypatch):
    """Another process's news can arrive after the stream has read the same from the database."""
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 3600)

    async def follow():
        async with opened(table_id) as heard:
            first = await heard()
            for seq in (2, 3, 4):
                await tell(seq)
            return [first, await heard()]

    assert asyncio.run(follow()) == [changed(3), changed(4)]


@either_stream
def test_a_quiet_stream_beats_and_finds_what_nobody_told(table_id, monkeypatch, stored):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.02)

    async def follow():
        async with opened(table_id, b"after=3") as heard:
            beats = [await heard(), await heard()]
            stored[1] = streams.Position(4, 4)
            while (said := await heard()) == HEARTBEAT:
                pass
            return [*beats, said]

    assert asyncio.run(follow()) == [HEARTBEAT, HEARTBEAT, changed(4)]


def test_late_news_does_not_hold_back_the_heartbeat(monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.1)

    async def follow():
        async with opened(1) as heard:
            await heard()
            said = asyncio.ensure_future(heard())
            while not said.done():
                await tell(3)
            return said.result()

    assert asyncio.run(follow()) == HEARTBEAT
