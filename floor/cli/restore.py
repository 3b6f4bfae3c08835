"""`floorcall restore`"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import filelock
from django.db import connection

from floor.backups import BackupError, keys
from floor.cli import CommandError, verify
from floor.cli.startup import django_running, set_environment
from floor.data_folder import data_folder

_OTHER_KEY_WARNING = (
    "New closes and bundles will be signed under another fingerprint, and enrolment codes that are "
    "out will fail. Older closes and bundles still verify under the old fingerprint."
)


def run(file: Path, replace: bool, data: Path | None) -> int:
    set_environment(data)
    os.umask(0o077)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the work is undone
    with django_running(), ExitStack() as held:
        from floor.backups import targets
        from floor.backups.archive import Backup

        into = (
            targets.restore_sqlite if connection.vendor == "sqlite" else targets.restore_postgresql
        )
        try:
            backup = Backup(held.enter_context(file.open("rb")), str(file))
            held.enter_context(_locked_data_folder())
            old_key = keys.from_data_folder()
            into(backup, partial(_keep_old_room, replace))
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(
                f"cannot use {error.filename or data_folder()}: {error.strerror}"
            ) from None
        taken = f"{backup.manifest.at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        print(f"Restored the room as it was at {taken}.", _key_message(backup.key), sep="\n")
        if old_key is not None and old_key != keys.from_data_folder():
            print(f"The folder had another key, which is kept in {keys.replaced_key_file(old_key)}")
        return verify.run(bundle=None, against=[], key=None, data=data)


def _keep_old_room(replace: bool, save: Callable[[Path], object], ending: str) -> None:
    if not replace:
        where = data_folder() if connection.vendor == "sqlite" else "the database"
        raise CommandError(
            f"{where} already holds a room. With --replace, it is kept as a backup and replaced."
        )
    save(kept := data_folder() / f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}{ending}")
    how = "is kept in" if kept.is_file() else "cannot be read, so its files are kept in"
    print(f"The room that was here {how} {kept}", flush=True)


@contextmanager
def _locked_data_folder() -> Iterator[None]:
    """With the lock of `serve`. A folder that was made for nothing is removed again."""
    folder = data_folder()
    made = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    lock = folder / "serve.lock"
    try:
        with filelock.FileLock(lock).acquire(timeout=0):
            yield
    except filelock.Timeout:
        raise CommandError(f"another floorcall is serving {folder}. Stop it first.") from None
    except BaseException:
        with suppress(OSError):
            for one in made:
                lock.unlink(missing_ok=True)
                one.rmdir()
        raise


def _key_message(key: str | None) -> str:
    given = keys.from_environment()
    if key is None:
        return (
            f"The backup has no secret key, so the room may now have another. {_OTHER_KEY_WARNING}"
        )
    if given is None:
        return f"Its secret key is in {keys.key_file()}"
    if given == key:
        return "FLOORCALL_SECRET_KEY is its secret key."
    return (
        f"FLOORCALL_SECRET_KEY is not the room's key, and is used while it is set. "
        f"{_OTHER_KEY_WARNING} "
        f"Unset it to use the room's own, which is in {keys.key_file()}"
    )
