"""Provide a minimal HTTP client, which takes almost no CPU from the server under test."""

import asyncio
import json
import re
import time
import uuid
from urllib.parse import urlsplit


class Connection:
    """A keep-alive connection. `elapsed` is the number of seconds that the last request took."""

    def __init__(self, address, headers):
        self.address, self.writer = urlsplit(address), None
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())

    @classmethod
    def with_token(cls, address, token):
        return cls(address, {"Authorization": f"Bearer {token}"})

    async def request(self, path, body=None):
        """GET `path`, or POST `body` to it, and return the body. Raise unless the status is 200."""
        began = time.perf_counter()
        head = await self._send(path, body)
        if length := re.search(rb"content-length: (\d+)", head):
            answer = await self.reader.readexactly(int(length[1]))
        else:
            answer = b"".join([chunk async for chunk in self._chunks()])
        self.elapsed = time.perf_counter() - began
        if head[9:12] != b"200":
            raise ConnectionError(f"{path}: {head[9:12].decode()} {answer[:200]}")
        return answer

    async def events(self, path):
        """Yield the data of each server-sent event."""
        if (head := await self._send(path, None))[9:12] != b"200":
            raise ConnectionError(f"{path}: {head[9:12].decode()}")
        async for chunk in self._chunks():
            if data := re.search(rb"data: (.*)", chunk):
                yield json.loads(data[1])
        raise ConnectionError(f"{path} ended")

    async def _send(self, path, body):
        if self.writer is None or self.reader.at_eof():
            at = self.address
            self.reader, self.writer = await asyncio.open_connection(at.hostname, at.port)
        sent = "" if body is None else json.dumps(body)
        self.writer.write(
            f"{'POST' if sent else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}"
            f"Idempotency-Key: {uuid.uuid4()}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(sent)}\r\n\r\n{sent}".encode()
        )
        return (await self.reader.readuntil(b"\r\n\r\n")).lower()

    async def _chunks(self):
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()
