"""Starts Django on a room's data, for the subcommands that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core import checks
from django.db import DatabaseError

from floor import data_folder
from floor.cli import CommandError
from tables.db.migration_status import is_up_to_date


def set_environment(data: Path | None) -> None:
    """Through the environment, so that the settings and the worker find it too."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "floor.settings"
    os.environ[data_folder.ENVIRONMENT_VARIABLE] = str(
        (data or data_folder.data_folder()).resolve()
    )


@contextmanager
def django_running() -> Iterator[None]:
    try:
        django.setup()
    except (OSError, ValueError) as error:
        raise CommandError(f"the settings cannot be used: {error}") from None
    for problem in checks.run_checks(tags=["floorcall"]):
        raise CommandError(f"{problem.msg} {problem.hint}")
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"the database cannot be used: {error}") from None


@contextmanager
def existing_room(data: Path | None) -> Iterator[None]:
    set_environment(data)
    if not os.environ.get("DATABASE_URL") and not data_folder.database_file().is_file():
        folder = data_folder.data_folder()
        raise CommandError(f"{folder} holds no room. Give --data DIR, or start one with `serve`.")
    with django_running():
        if not is_up_to_date():
            raise CommandError(
                "the database is not up to date. Run `floorcall migrate`, or `serve`."
            )
        yield


@contextmanager
def shared_room(data: Path | None) -> Iterator[None]:
    """For one process of several. They have nothing in common but these two servers and the key."""
    set_environment(data)
    for name in ("DATABASE_URL", "REDIS_URL"):
        if not os.environ.get(name):
            raise CommandError(f"set {name}; or use `floorcall serve`, which needs no servers")
    if not data_folder.has_secret_key():
        raise CommandError("set FLOORCALL_SECRET_KEY, the same for every process")
    os.environ.setdefault("FLOORCALL_LOG", "json")
    with django_running():
        yield
