"""Simulate bad Wi-Fi between the clients and the web processes, and retry as a tablet does."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import httpx

FAULTS = {None: 80, "duplicated": 6, "delayed": 6, "abandoned": 5, "cut short": 3}
TIMEOUT_SECONDS = 120


class Request(NamedTuple):
    key: str
    token: str
    path: str
    body: dict


class Network:
    """A context manager that sends requests, and on exit waits for the ones still in flight."""

    def __init__(self, addresses, log, longest_delay=6):
        self.addresses, self.log, self.longest_delay = addresses, log, longest_delay
        self.http = httpx.Client(timeout=15, trust_env=False)
        self._pool, self._copies = ThreadPoolExecutor(64), []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._pool.shutdown()
        self.http.close()
        for copy in self._copies:
            copy.result()

    def deliver(self, request, rng):
        """Send a request with the same key until it is answered, and return the response."""
        (fault,) = rng.choices([*FAULTS], FAULTS.values())
        server, delay = rng.randrange(len(self.addresses)), rng.uniform(0, self.longest_delay)
        if fault:
            self.log.write("fault", key=request.key, what=fault)
        if fault in ("duplicated", "delayed"):
            self._copy(request, server + 1, delay if fault == "delayed" else 0)
        elif fault:
            self._hang_up(request, server + 1, whole=fault == "abandoned")
        deadline, attempts = time.monotonic() + TIMEOUT_SECONDS, 0
        while True:
            answer = self._post(request, server + attempts)
            if answer is not None and answer.status_code != 503:
                return answer
            assert time.monotonic() < deadline, f"{request.key} was never answered"
            time.sleep(min(0.05 * 2**attempts, 1))
            attempts += 1

    def give_up_on(self, request, rng):
        """Send a request that arrives late or never, without waiting for a response."""
        self.log.write("fault", key=request.key, what="given up")
        server, delay = rng.randrange(len(self.addresses)), rng.uniform(0, self.longest_delay)
        options = {"whole": rng.random() < 0.7, "delay": delay}
        self._copies.append(self._pool.submit(self._hang_up, request, server, **options))

    def _copy(self, request, server, delay):
        self._copies.append(self._pool.submit(self._post, request, server, delay))

    def _url(self, request, server):
        return httpx.URL(f"{self.addresses[server % len(self.addresses)]}/api/v1{request.path}")

    def _post(self, request, server, delay=0):
        time.sleep(delay)
        url = self._url(request, server)
        try:
            answer = self.http.post(url, json=request.body, headers=_headers(request))
        except httpx.TransportError:
            self.log.write("unanswered", key=request.key)
            return None
        is_problem = answer.headers.get("Content-Type") == "application/problem+json"
        code = answer.json()["code"] if is_problem else None
        self.log.write("answered", key=request.key, status=answer.status_code, code=code)
        return answer

    def _hang_up(self, request, server, *, whole, delay=0):
        time.sleep(delay)
        url, body = self._url(request, server), json.dumps(request.body)
        headers = _headers(request) | {"Host": url.host, "Content-Length": len(body)}
        lines = [f"POST {url.path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
        text = "\r\n".join([*lines, "", body if whole else body[:-1]])
        with suppress(OSError), socket.create_connection((url.host, url.port), 5) as connection:
            connection.sendall(text.encode())
            time.sleep(0.005)  # otherwise the server sees the disconnect first and does no work


def _headers(request):
    return {
        "Authorization": f"Bearer {request.token}",
        "Content-Type": "application/json",
        "Idempotency-Key": request.key,
    }
