"""A client that reads or sends slowly must not hold one of the server's threads."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from api.server.wsgi_bridge import THREADS
from tests.service.test_demo import seated_table
from tests.serving import send

LARGE_SCRIPT = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


@pytest.fixture
def stalled_clients(demo):
    """Open more connections than the server has threads. Each sends these bytes and then waits."""
    url = urlsplit(demo.address)
    with ExitStack() as stack:

        def connect(request):
            clients = [stack.enter_context(socket.socket()) for _ in range(THREADS + 2)]
            for client in clients:
                client.settimeout(30)
                # Small buffers and segments, so that the kernel cannot take a whole response.
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
                client.connect((url.hostname, url.port))
                client.sendall(request.encode())
            return clients

        yield connect


def assert_play_goes_on(demo):
    assert httpx.get(f"{demo.address}/healthz", timeout=30).status_code == 200
    with demo.client("floor1") as floor:
        assert send(floor, seated_table(floor), {"type": "next_hand"}).status_code == 200


def test_clients_that_stop_reading_a_large_file_hold_up_nobody(demo, stalled_clients):
    whole = httpx.get(f"{demo.address}{LARGE_SCRIPT}", timeout=30).content
    assert len(whole) > 1_000_000
    request = f"GET {LARGE_SCRIPT} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    clients = stalled_clients(request)
    assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}
    assert_play_goes_on(demo)
    with clients[0].makefile("rb") as rest:
        assert rest.read().endswith(whole)


@pytest.mark.parametrize("path", ["tables/1/commands", "imports/players"])
def test_clients_that_stop_sending_their_body_hold_up_nobody(demo, stalled_clients, path):
    stalled_clients(
        f"POST /api/v1/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n"
        f"Authorization: Bearer {demo.account('manager1').token}\r\n\r\n{{"
    )
    assert_play_goes_on(demo)


def test_an_upload_from_the_wrong_role_is_refused_before_its_body_arrives(demo, stalled_clients):
    clients = stalled_clients(
        "POST /api/v1/imports/players HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n"
        f"Authorization: Bearer {demo.account('floor1').token}\r\n\r\n"
    )
    assert {client.recv(12) for client in clients} == {b"HTTP/1.1 403"}
