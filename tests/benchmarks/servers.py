"""Provide rooms for the benchmarks, on SQLite or on a PostgreSQL server of their own."""

import json
import os
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import httpx

from tests.benchmarks import seed_data
from tests.production import PostgreSQL, Process, Redis, free_port
from tests.support import FLOORCALL

DATABASES = ("SQLite", "PostgreSQL")


@contextmanager
def empty_room(database):
    """Yield a new room's folder, and the environment variables for its processes."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        env = {"FLOORCALL_DATA": str(folder / "data"), "DJANGO_SETTINGS_MODULE": "floor.settings"}
        if database == "PostgreSQL":
            for name, server in {"DATABASE": PostgreSQL(folder), "REDIS": Redis(folder)}.items():
                stack.callback(server.start().kill)
                env[f"{name}_URL"] = server.url
        yield folder, env


@contextmanager
def running_server(*task, database="PostgreSQL"):
    """Populate a room with a task of `seed_data`, and serve it from one web process.

    Yield the address and the credentials. On PostgreSQL, no worker runs.
    """
    with empty_room(database) as (folder, env), ExitStack() as stack:
        seed_data.run_task(folder, *task, env=env)
        credentials = json.loads(seed_data.run_task(folder, "print_credentials", env=env).output)
        address = f"http://127.0.0.1:{(port := free_port())}"
        web = Process(
            folder / "web.log",
            [FLOORCALL, "serve" if database == "SQLite" else "web", "--port", port],
            lambda: httpx.get(f"{address}/healthz").is_success,
            env=os.environ | env,
        )
        stack.callback(web.start().kill)
        yield address, credentials


def commands(table, hand=seed_data.hand_commands):
    """Yield the commands that a table's dealer will send, hand after hand, without end."""
    for number in count(table["hands"]):
        yield {"type": "start_hand"}
        yield from hand(number)
