"""The folder that holds a room: its database, its secret key and its embedded broker."""

import os
import secrets
from pathlib import Path

ENVIRONMENT_VARIABLE = "FLOORCALL_DATA"


def data_folder() -> Path:
    return Path(os.environ.get(ENVIRONMENT_VARIABLE) or "floorcall-data").expanduser().resolve()


def database_file() -> Path:
    return data_folder() / "floorcall.sqlite3"


def broker_file() -> Path:
    return data_folder() / "broker.sqlite3"


def secret_key() -> str:
    """The room's key. Before its first start, a key for this process alone."""
    if key := os.environ.get("FLOORCALL_SECRET_KEY"):
        return key
    try:
        return (data_folder() / "secret-key").read_text().strip()
    except FileNotFoundError:
        return secrets.token_urlsafe(50)


def has_secret_key() -> bool:
    return bool(os.environ.get("FLOORCALL_SECRET_KEY")) or (data_folder() / "secret-key").is_file()


def prepare() -> None:
    """Make the folder and its key, readable by their owner alone."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    key = data_folder() / "secret-key"
    if not key.exists():
        draft = key.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(key)
