"""`floorcall serve` runs a whole room: it migrates, starts the workers and serves HTTP."""

import os
import signal
import sys
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

import filelock
from django.core.management import call_command
from django.db import connection

from floor import data_folder
from floor.cli import CommandError, web
from floor.cli.migrate import startup_messages
from floor.cli.startup import django_running, set_environment
from tables.db.raw_sql import without_timeouts


def run(demo: bool, simulate: bool, host: str, port: int, data: Path | None) -> int:
    if simulate and not demo:
        raise CommandError("--simulate plays only in the demo room, so it needs --demo")
    set_environment(data)
    os.umask(0o077)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with web.listening(host, port) as listener, _lock_data_folder(), django_running():
        from floor.jobs.supervisor import background_jobs

        with without_timeouts():
            call_command("migrate", verbosity=0, skip_checks=True)
        address = web.address(host, listener)
        server = web.Server()
        with background_jobs(), ExitStack() as stack:
            lines = startup_messages(address, demo=demo)
            if simulate:
                lines += ["", _start_simulation(stack)]
            connection.close()
            print(f"floorcall is at {address}, with its data in {data_folder.data_folder()}")
            print(f"The API is described at {address}/api/docs", *lines, sep="\n", flush=True)
            server.run([listener])
    return 0


def _start_simulation(stack: ExitStack) -> str:
    """Simulate until the stack closes, if this room is the demo. Return the line to print."""
    from floor.demo.background import can_simulate, simulating

    if not can_simulate():
        return "This room is not a demo with simulated dealers, so nothing is simulated."
    stack.enter_context(simulating())
    return "The simulated dealers are playing. They leave alone any table that a person takes."


def _lock_data_folder() -> AbstractContextManager[object]:
    """Create the data folder and lock it, so that only one server uses it."""
    folder = data_folder.data_folder()
    try:
        data_folder.prepare()
        return filelock.FileLock(folder / "serve.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise CommandError(f"another floorcall is already serving {folder}") from None
    except OSError as error:
        raise CommandError(f"cannot keep data in {folder}: {error.strerror}") from None
