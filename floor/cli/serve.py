"""`floorcall serve`"""

import os
import signal
import socket
import sys
from contextlib import AbstractContextManager
from pathlib import Path

import filelock
import uvicorn
from django.core.management import call_command
from django.db import connection

from floor import data_folder, live
from floor.cli import CommandError
from floor.cli.room import choose, django_running


def run(demo: bool, host: str, port: int, data: Path | None) -> int:
    choose(data)
    os.umask(0o077)
    # uvicorn raises the signal again once it has stopped; this lets the worker be stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _listening(host, port) as listener, _claim_data_folder(), django_running():
        from floor.jobs.supervisor import background_jobs

        call_command("migrate", verbosity=0, skip_checks=True)
        address = _address(host, listener)
        config = uvicorn.Config(
            "api.asgi:application",
            lifespan="off",
            ws="none",
            access_log=False,
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        config.load()
        with background_jobs():
            welcome = [*(_demo(address) if demo else ()), *_first_start(address)]
            connection.close()
            print(f"floorcall is at {address}, with its data in {data_folder.data_folder()}")
            print(f"The API is described at {address}/api/docs", *welcome, sep="\n", flush=True)
            _Server(config).run([listener])
    return 0


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        live.close()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        problem = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CommandError(f"cannot listen on {host} port {port}: {problem}") from None


def _address(host: str, listener: socket.socket) -> str:
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def _claim_data_folder() -> AbstractContextManager[object]:
    folder = data_folder.data_folder()
    try:
        data_folder.prepare()
        return filelock.FileLock(folder / "serve.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise CommandError(f"another floorcall is already serving {folder}") from None
    except OSError as error:
        raise CommandError(f"cannot keep data in {folder}: {error.strerror}") from None


def _demo(address: str) -> list[str]:
    from floor.demo.filling import fill_empty_room

    demo = fill_empty_room()
    if demo is None:
        return [
            "",
            "The database is not empty, so the demo added nothing.",
            "For a new token, run: floorcall token USER",
        ]
    row = "  {:<9} {:<6} {:<5} {:<15} {}".format
    return [
        "",
        "Demo accounts. Their secrets are shown only now.",
        row("user", "badge", "PIN", "password", "token"),
        *(row(*account) for account in demo.accounts),
        "",
        "This link opens a tablet with a dealer signed in. It works for 24 hours.",
        f"  {address}{demo.tablet}",
    ]


def _first_start(address: str) -> list[str]:
    from floor import staff

    if staff.has_a_manager():
        return []
    return [
        "",
        "Open this link to create the room's first manager. It works once, within 24 hours.",
        f"  {address}/setup/{staff.invitation()}",
    ]
