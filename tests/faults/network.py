"""Bad Wi-Fi between the clients and the web processes, and a tablet's way of coping with it."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import httpx

MISHAPS = {None: 80, "duplicated": 6, "delayed": 6, "abandoned": 5, "cut short": 3}
PATIENCE_SECONDS = 120


class Request(NamedTuple):
    key: str
    token: str
    path: str
    body: dict


class Network:
    """Use it in a `with`, which waits for whatever is still on its way."""

    def __init__(self, addresses, ledger, longest_delay=6):
        self.addresses, self.ledger, self.longest_delay = addresses, ledger, longest_delay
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
        """Send it until it is answered, with the same key every time."""
        (mishap,) = rng.choices([*MISHAPS], MISHAPS.values())
        turn, delay = rng.randrange(len(self.addresses)), rng.uniform(0, self.longest_delay)
        if mishap:
            self.ledger.write("mishap", key=request.key, what=mishap)
        if mishap in ("duplicated", "delayed"):
            self._copy(request, turn + 1, delay if mishap == "delayed" else 0)
        elif mishap:
            self._hang_up(request, turn + 1, whole=mishap == "abandoned")
        deadline, tries = time.monotonic() + PATIENCE_SECONDS, 0
        while True:
            answer = self._post(request, turn + tries)
            if answer is not None and answer.status_code != 503:
                return answer
            assert time.monotonic() < deadline, f"{request.key} was never answered"
            time.sleep(min(0.05 * 2**tries, 1))
            tries += 1

    def give_up_on(self, request, rng):
        """It arrives late or never, and its sender has moved on."""
        self.ledger.write("mishap", key=request.key, what="given up")
        turn, delay = rng.randrange(len(self.addresses)), rng.uniform(0, self.longest_delay)
        how = {"whole": rng.random() < 0.7, "delay": delay}
        self._copies.append(self._pool.submit(self._hang_up, request, turn, **how))

    def _copy(self, request, turn, delay):
        self._copies.append(self._pool.submit(self._post, request, turn, delay))

    def _url(self, request, turn):
        return httpx.URL(f"{self.addresses[turn % len(self.addresses)]}/api/v1{request.path}")

    def _post(self, request, turn, delay=0):
        time.sleep(delay)
        url = self._url(request, turn)
        try:
            answer = self.http.post(url, json=request.body, headers=_headers(request))
        except httpx.TransportError:
            self.ledger.write("unanswered", key=request.key)
            return None
        is_problem = answer.headers.get("Content-Type") == "application/problem+json"
        code = answer.json()["code"] if is_problem else None
        self.ledger.write("answered", key=request.key, status=answer.status_code, code=code)
        return answer

    def _hang_up(self, request, turn, *, whole, delay=0):
        time.sleep(delay)
        url, body = self._url(request, turn), json.dumps(request.body)
        headers = _headers(request) | {"Host": url.host, "Content-Length": len(body)}
        lines = [f"POST {url.path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
        text = "\r\n".join([*lines, "", body if whole else body[:-1]])
        with suppress(OSError), socket.create_connection((url.host, url.port), 5) as line:
            line.sendall(text.encode())
            time.sleep(0.005)  # or the server sees the hang-up first, and never begins the work


def _headers(request):
    return {
        "Authorization": f"Bearer {request.token}",
        "Content-Type": "application/json",
        "Idempotency-Key": request.key,
    }
