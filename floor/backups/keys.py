"""The room's secret key, on its way into a backup and out of one."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from floor.backups.files import atomic_write
from floor.data_folder import data_folder


def key_file() -> Path:
    return data_folder() / "secret-key"


def replaced_key_file(key: str) -> Path:
    """Where a displaced key goes: it may be the only copy, of a room in another database."""
    return data_folder() / f"secret-key.replaced-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def from_environment() -> str | None:
    return os.environ.get("FLOORCALL_SECRET_KEY") or None


def from_data_folder() -> str | None:
    return key_file().read_text().strip() if key_file().exists() else None


def current() -> str | None:
    """Not the setting, which is made up for a process that finds no key."""
    return from_environment() or from_data_folder()


def write(path: Path, key: str) -> None:
    with atomic_write(path, overwrite=True) as file:
        file.write(key.encode())


@contextmanager
def installed(key: str | None) -> Iterator[None]:
    """The old key is put back if the block fails. A room that keeps its key off disk still does."""
    old = from_data_folder()
    if key is None or key == old or (key == from_environment() and old is None):
        yield
        return
    if old is not None:
        write(replaced_key_file(old), old)
    write(key_file(), key)
    try:
        yield
    except BaseException:
        if old is None:
            key_file().unlink()
        else:
            write(key_file(), old)
        raise
