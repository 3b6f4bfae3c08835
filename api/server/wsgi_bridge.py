"""Django as WSGI, on a fixed pool of threads.

An ordinary answer crosses to the event loop once, whole. a2wsgi's own adapter crosses five times,
each of which waits for the interpreter's lock.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_django: Any = get_wsgi_application()
_threads = ThreadPoolExecutor(max_workers=12, thread_name_prefix="django")


async def answer(scope: Message, body: bytes, send: Send) -> None:
    environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    environ["CONTENT_LENGTH"] = str(len(body))  # a chunked body has none, and Django needs it
    loop = asyncio.get_running_loop()

    async def send_all(*messages: Message) -> None:
        for message in messages:
            await send(message)

    def send_and_wait(message: Message) -> None:
        asyncio.run_coroutine_threadsafe(send_all(message), loop).result()

    await send_all(*await loop.run_in_executor(_threads, _respond, environ, send_and_wait))


def _respond(environ: dict[str, Any], send: Callable[[Message], None]) -> list[Message]:
    """Returns what is left to send. A file goes piece by piece, as fast as it is taken."""
    headers: list[tuple[bytes, bytes]] = []

    def start_response(status: str, named: list[tuple[str, str]]) -> None:
        headers.extend((n.lower().encode(), value.strip().encode("latin-1")) for n, value in named)

    with closing(_django(environ, start_response)) as response:
        start = {"type": "http.response.start", "status": response.status_code, "headers": headers}
        if isinstance(response, HttpResponse):
            if (body := response.content) and "Content-Length" not in response:
                headers.append((b"content-length", b"%d" % len(body)))
            return [start, {"type": "http.response.body", "body": body}]
        send(start)
        for piece in response:
            send({"type": "http.response.body", "body": piece, "more_body": True})
        return [{"type": "http.response.body"}]
