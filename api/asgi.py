"""The server's entry: streams, and Django as WSGI on a pool of threads. Set Django up first."""

import json
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from api.stream import PATH, Message, Receive, Send, stream
from floor.imports.kinds import KINDS
from floor.imports.limits import MOST_BYTES

Application = Callable[[Message, Receive, Send], Awaitable[None]]

_FRAMING = (b"content-length", b"transfer-encoding")
_TAKING_FILES = {f"/api/v1/imports/{kind}" for kind in KINDS}

_django = cast(Application, WSGIMiddleware(cast(Any, get_wsgi_application()), workers=12))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] == "GET" and (table := PATH.fullmatch(scope["path"])):
        await stream(int(table[1]) if table[1] else None, scope, receive, send)
    else:
        await _with_whole_body(scope, receive, send)


async def _with_whole_body(scope: Message, receive: Receive, send: Send) -> None:
    """A slow sender holds no thread, and a chunked body gets the length that Django needs."""
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if scope["method"] == "POST" and scope["path"] in _TAKING_FILES:
        if not await _may_send_a_file(scope, send):
            return
        most = MOST_BYTES
    body, more = bytearray(), True
    while more and len(body) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)
    await _hand_over(scope, bytes(body), send)


async def _may_send_a_file(scope: Message, send: Send) -> bool:
    """Try the request with no file, so that a stranger is turned away before any of it is held.

    Only a caller whom the route lets in gets as far as being told which `field` is wrong.
    """
    answer: list[Message] = []

    async def keep(message: Message) -> None:
        answer.append(message)

    await _hand_over(scope, b"", keep)
    body = b"".join(message.get("body", b"") for message in answer)
    if answer[0]["status"] == HTTPStatus.BAD_REQUEST and "field" in json.loads(body):
        return True
    for message in answer:
        await send(message)
    return False


async def _hand_over(scope: Message, body: bytes, send: Send) -> None:
    headers = [header for header in scope["headers"] if header[0] not in _FRAMING]
    headers.append((b"content-length", b"%d" % len(body)))

    async def whole_body() -> Message:
        return {"type": "http.request", "body": body}

    await _django({**scope, "headers": headers}, whole_body, send)
