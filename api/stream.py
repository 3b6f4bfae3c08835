"""Server-sent events for one table.

This is plain ASGI beside Django, because a streaming view would hold a thread and a database
connection for as long as a tablet stays on.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.db import Error, close_old_connections
from django.http import HttpResponse

from api.problems import problem
from floor import live, tablets, tokens
from tables.models import Table

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATH = re.compile(r"/api/v1/tables/([0-9]{1,18})/stream")
HEARTBEAT_SECONDS = 5
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

_readers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="stream")


async def stream(table_id: int, scope: Message, receive: Receive, send: Send) -> None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    secret = headers.get(b"authorization", "").partition(" ")[2].strip()
    query = parse_qs(scope["query_string"].decode("latin-1"))
    after = headers.get(b"last-event-id") or query.get("after", [""])[0]
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    look = partial(loop.run_in_executor, _readers, _position, table_id, secret)

    with live.listening(table_id, partial(loop.call_soon_threadsafe, woken.set)):
        position = await look()
        if isinstance(position, HttpResponse):
            return await _answer(position, send)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        told = position if after == str(position[0]) else None
        gone = asyncio.ensure_future(_disconnect(receive, woken))
        try:
            # Each look checks the token again, and finds what another process wrote.
            while isinstance(position, tuple) and not (gone.done() or live.closing.is_set()):
                event = b'id: %d\nevent: changed\ndata: {"seq":%d,"entry":%d}\n\n'
                body = b": still here\n\n" if position == told else event % (position[0], *position)
                await send({"type": "http.response.body", "body": body, "more_body": True})
                told = position
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), HEARTBEAT_SECONDS)
                woken.clear()
                position = await look()
        finally:
            gone.cancel()
    return await send({"type": "http.response.body"})


def _position(table_id: int, secret: str) -> tuple[int, int] | HttpResponse:
    """The table's `seq` and last entry, or why this caller is not told."""
    try:
        tablet = tablets.find(secret)
        if not tablet and not tokens.find(secret):
            return problem(401, "unauthenticated", "This token is unknown, expired or revoked.")
        if tablet and tablet.table_id != table_id:
            return problem(403, "forbidden", "This tablet belongs to another table.")
        latest = Table.objects.filter(pk=table_id).values_list("seq", "last_entry").first()
        return latest or problem(404, "not_found", "There is nothing with that id.")
    except Error:
        return problem(503, "unavailable", "The database is not answering.")
    finally:
        close_old_connections()


async def _disconnect(receive: Receive, woken: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    woken.set()


async def _answer(response: HttpResponse, send: Send) -> None:
    headers = [(b"content-type", response["Content-Type"].encode())]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
