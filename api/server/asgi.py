"""The ASGI application: it serves event streams itself, and passes all else to Django.

Bodies are received here, on the event loop, so a client that sends slowly holds no thread.
"""

from django.conf import settings

from api.server import uploads, wsgi_bridge
from api.server.stream import PATH, stream
from api.server.wsgi_bridge import Message, Receive, Send
from floor.imports.limits import MAX_BYTES


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] == "GET" and (match := PATH.fullmatch(scope["path"])):
        return await stream(int(match[1]) if match[1] else None, scope, receive, send)
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if uploads.is_upload(scope):
        if denial := await wsgi_bridge.in_thread(uploads.check_permission, scope):
            return await wsgi_bridge.send_response(denial, send)
        limit = MAX_BYTES
    if (body := await _receive_body(receive, limit)) is not None:
        await wsgi_bridge.call_django(scope, body, send)
    return None


async def _receive_body(receive: Receive, limit: int) -> bytes | None:
    """Return the body, or None if the client left.

    Reading stops once the body is over the limit, and Django then answers 413.
    """
    body, more = bytearray(), True
    while more and len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        more = message.get("more_body", False)
    return bytes(body)
