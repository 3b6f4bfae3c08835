"""Real `floorcall serve` processes, each on a free loopback port with a data folder of its own."""

import os
import re
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from tests.support import FLOORCALL


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.1)
    return outcome


class Server:
    def __init__(self, folder, *flags):
        self.data, self.output = folder / "data", folder / "output.txt"
        self.env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        self.env["FLOORCALL_DATA"] = str(self.data)
        self.start(*flags)

    def start(self, *flags):
        with self.output.open("w") as output:
            command = [FLOORCALL, "serve", "--port", "0", *flags]
            self.process = subprocess.Popen(command, stdout=output, stderr=output, env=self.env)

        def address():
            assert self.process.poll() is None, self.said
            return re.search(r"floorcall is at (\S+),", self.said)

        self.address = eventually(address)[1]
        assert httpx.get(f"{self.address}/healthz", timeout=60).status_code == 200

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    @property
    def said(self):
        return self.output.read_text()

    def floorcall(self, *arguments):
        return subprocess.run([FLOORCALL, *arguments], env=self.env, capture_output=True, text=True)

    def client(self, username):
        token = re.search(rf"{username} +\S+ +(\S+)", self.said)[1]
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=f"{self.address}/api/v1", headers=headers, timeout=60)

    def workers(self):
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(pid) for pid in listed.stdout.split()]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    server = Server(Path(tmp_path_factory.mktemp("demo")), "--demo")
    yield server
    server.stop()


@pytest.fixture
def empty(tmp_path):
    server = Server(tmp_path)
    yield server
    server.stop()
