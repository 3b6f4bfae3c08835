"""Server-sent events for one table, or for the whole room.

This is plain ASGI beside Django, because a streaming view would hold a thread and a database
connection for as long as a tablet stays on.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse, parse_cookie

from api.problems import problem, unavailable
from floor import live, tablets, tokens
from tables import quick

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATH = re.compile(r"/api/v1(?:/tables/([0-9]{1,18}))?/stream")
HEARTBEAT_SECONDS = 5
ROOM_GAP_SECONDS = 0.2  # a large room changes a hundred times a second
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

_readers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="stream")


async def stream(table_id: int | None, scope: Message, receive: Receive, send: Send) -> None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    query = parse_qs(scope["query_string"].decode("latin-1"))
    after = headers.get(b"last-event-id") or query.get("after", [""])[0]
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    checked_at = -inf

    def wake() -> None:
        if not woken.is_set():
            loop.call_soon_threadsafe(woken.set)

    async def look() -> tuple[int, int] | HttpResponse:
        nonlocal checked_at
        is_known = table_id is None and loop.time() - checked_at < HEARTBEAT_SECONDS
        checked_at = checked_at if is_known else loop.time()
        return await loop.run_in_executor(_readers, _position, table_id, headers, is_known)

    with live.listening(table_id, wake):
        position = await look()
        if isinstance(position, HttpResponse):
            return await _answer(position, send)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        told = position if after == str(position[0]) else None
        gone = asyncio.ensure_future(_disconnect(receive, woken))
        try:
            # A look checks the token again, for the room at each heartbeat, and finds what
            # another process wrote.
            while isinstance(position, tuple) and not (gone.done() or live.closing.is_set()):
                event = b'id: %d\nevent: changed\ndata: {"seq":%d,"entry":%d}\n\n'
                body = b": still here\n\n" if position == told else event % (position[0], *position)
                await send({"type": "http.response.body", "body": body, "more_body": True})
                told = position
                if table_id is None:
                    await asyncio.sleep(ROOM_GAP_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), HEARTBEAT_SECONDS)
                woken.clear()
                position = await look()
        finally:
            gone.cancel()
    return await send({"type": "http.response.body"})


def _position(
    table_id: int | None, headers: dict[bytes, str], is_known: bool
) -> tuple[int, int] | HttpResponse:
    """The table's `seq` and last entry, or why this caller is not told. The room's are sums."""
    try:
        secret = headers.get(b"authorization", "").partition(" ")[2].strip()
        if table_id and (latest := tablets.position(secret, table_id)):
            return latest
        if not is_known and (refusal := _why_not(secret, headers)):
            return refusal
        return _latest(table_id) or problem(404, "not_found", "There is nothing with that id.")
    except Error:
        return unavailable()
    finally:
        close_old_connections()


def _why_not(secret: str, headers: dict[bytes, str]) -> HttpResponse | None:
    if tablets.find(secret):
        return problem(403, "forbidden", "This tablet belongs to another table.")
    if not (tokens.find(secret) or _is_signed_in(headers)):
        return problem(401, "unauthenticated", "This token is unknown, expired or revoked.")
    return None


def _latest(table_id: int | None) -> tuple[int, int] | None:
    if table_id is None:
        found = quick.fetch("SELECT SUM(seq), SUM(last_entry) FROM tables_table")
    else:
        found = quick.fetch("SELECT seq, last_entry FROM tables_table WHERE id = %s", table_id)
    return next(((int(seq or 0), int(entry or 0)) for seq, entry in found), None)


def _is_signed_in(headers: dict[bytes, str]) -> bool:
    request = HttpRequest()
    cookies = parse_cookie(headers.get(b"cookie", ""))
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return get_user(request).is_authenticated


async def _disconnect(receive: Receive, woken: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    woken.set()


async def _answer(response: HttpResponse, send: Send) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
