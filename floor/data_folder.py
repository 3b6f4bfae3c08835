"""Paths in the data folder, which holds a room's SQLite database, secret key and SQLite broker."""

import os
import secrets
from pathlib import Path

ENVIRONMENT_VARIABLE = "FLOORCALL_DATA"


def data_folder() -> Path:
    """Return the folder that `FLOORCALL_DATA` names, or `./floorcall-data`."""
    return Path(os.environ.get(ENVIRONMENT_VARIABLE) or "floorcall-data").expanduser().resolve()


def database_file() -> Path:
    return data_folder() / "floorcall.sqlite3"


def broker_file() -> Path:
    return data_folder() / "broker.sqlite3"


def secret_key() -> str:
    """Return the room's secret key, or a random key for this process if the room has none yet."""
    if key := os.environ.get("FLOORCALL_SECRET_KEY"):
        return key
    try:
        return (data_folder() / "secret-key").read_text().strip()
    except FileNotFoundError:
        return secrets.token_urlsafe(50)


def has_secret_key() -> bool:
    return bool(os.environ.get("FLOORCALL_SECRET_KEY")) or (data_folder() / "secret-key").is_file()


def prepare() -> None:
    """Create the data folder and its secret key if missing, readable only by their owner."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    key_file = data_folder() / "secret-key"
    if not key_file.exists():
        temporary = key_file.with_suffix(".new")
        temporary.touch(mode=0o600)
        temporary.write_text(secrets.token_urlsafe(50))
        temporary.replace(key_file)
