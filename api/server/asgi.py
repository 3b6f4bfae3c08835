"""The server's entry: streams, and Django for all else. Set Django up first."""

import json
from http import HTTPStatus

from django.conf import settings

from api.server import wsgi_bridge
from api.server.stream import PATH, stream
from api.server.wsgi_bridge import Message, Receive, Send
from floor.imports.importers import IMPORTERS
from floor.imports.limits import MAX_BYTES

_TAKING_FILES = {f"/api/v1/imports/{kind}" for kind in IMPORTERS}


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] == "GET" and (table := PATH.fullmatch(scope["path"])):
        await stream(int(table[1]) if table[1] else None, scope, receive, send)
    else:
        await _with_whole_body(scope, receive, send)


async def _with_whole_body(scope: Message, receive: Receive, send: Send) -> None:
    """So that a slow sender holds no thread."""
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if scope["method"] == "POST" and scope["path"] in _TAKING_FILES:
        if not await _may_send_a_file(scope, send):
            return
        most = MAX_BYTES
    body, more = bytearray(), True
    while more and len(body) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)
    await wsgi_bridge.answer(scope, bytes(body), send)


async def _may_send_a_file(scope: Message, send: Send) -> bool:
    """Try the request with no file, so that a stranger is turned away before any of it is held.

    Only a caller whom the route lets in gets as far as being told which `field` is wrong.
    """
    answer: list[Message] = []

    async def keep(message: Message) -> None:
        answer.append(message)

    await wsgi_bridge.answer(scope, b"", keep)
    body = b"".join(message.get("body", b"") for message in answer)
    if answer[0]["status"] == HTTPStatus.BAD_REQUEST and "field" in json.loads(body):
        return True
    for message in answer:
        await send(message)
    return False
