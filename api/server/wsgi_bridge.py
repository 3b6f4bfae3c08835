"""Runs Django, a WSGI application, on a fixed pool of threads behind the ASGI server.

A thread never waits for a client: it produces the response, or the next chunk of a file, and the
event loop sends it. a2wsgi's own adapter would hold the thread until the client had read it all.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, TypeVar

from a2wsgi.wsgi import build_environ
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse

T = TypeVar("T")
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 12
_CHUNK_BYTES = 256 * 1024

_django: Any = get_wsgi_application()
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="django")


async def call_django(scope: Message, body: bytes, send: Send) -> None:
    """Give Django a request whose body has arrived, and send its response."""
    response, headers = await in_thread(_get_response, _environ(scope, body))
    await send(_start(response.status_code, headers))
    if not response.streaming:
        return await send({"type": "http.response.body", "body": response.content})
    pieces = iter(response)
    try:
        while chunk := await in_thread(_next_chunk, pieces):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    finally:
        await in_thread(response.close)
    return await send({"type": "http.response.body"})


async def send_response(response: HttpResponse, send: Send) -> None:
    """Send a response that was made outside Django's request cycle."""
    await send(_start(response.status_code, [*response.items()]))
    await send({"type": "http.response.body", "body": response.content})


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    """Run a function on the pool, and then give back the database connection that it used."""

    def run() -> T:
        try:
            return function(*args)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


def request_without_body(scope: Message) -> HttpRequest:
    """Return a request with the headers, session and user of this scope, to check who sent it."""
    request = WSGIRequest(_environ(scope, b""))
    for middleware in (SessionMiddleware, AuthenticationMiddleware):
        middleware(_django.get_response).process_request(request)
    return request


def _environ(scope: Any, body: bytes) -> Any:
    environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    environ["CONTENT_LENGTH"] = str(len(body))  # a chunked request has none, and Django needs it
    return environ


def _get_response(environ: dict[str, Any]) -> tuple[Any, list[tuple[str, str]]]:
    headers: list[tuple[str, str]] = []
    response = _django(environ, lambda status, given: headers.extend(given))
    if not response.streaming:
        with closing(response):
            if response.content and "Content-Length" not in response:
                headers.append(("Content-Length", str(len(response.content))))
    return response, headers


def _next_chunk(pieces: Iterator[bytes]) -> bytes:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            break
    return bytes(chunk)


def _start(status: int, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}
