"""The server's entry: streams, and Django as WSGI on a pool of threads. Set Django up first."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from api.stream import PATH, Message, Receive, Send, stream

Application = Callable[[Message, Receive, Send], Awaitable[None]]

_FRAMING = (b"content-length", b"transfer-encoding")

_django = cast(Application, WSGIMiddleware(cast(Any, get_wsgi_application()), workers=12))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] == "GET" and (table := PATH.fullmatch(scope["path"])):
        await stream(int(table[1]) if table[1] else None, scope, receive, send)
    else:
        await _with_whole_body(scope, receive, send)


async def _with_whole_body(scope: Message, receive: Receive, send: Send) -> None:
    """A slow sender holds no thread, and a chunked body gets the length that Django needs."""
    body, more = b"", True
    while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)
    headers = [header for header in scope["headers"] if header[0] not in _FRAMING]
    headers.append((b"content-length", b"%d" % len(body)))

    async def whole_body() -> Message:
        return {"type": "http.request", "body": body}

    await _django({**scope, "headers": headers}, whole_body, send)
