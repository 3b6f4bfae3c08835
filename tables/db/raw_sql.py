"""The few SQL statements that the ORM has no way to write. Everything else uses the ORM."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

_TIMEOUTS = ("lock_timeout", "idle_in_transaction_session_timeout")


def ping() -> None:
    """Raise a database error unless the database answers."""
    _execute("SELECT 1")


def take_advisory_lock(name: str) -> None:
    """Wait for PostgreSQL's advisory lock of this name, and hold it until the transaction ends."""
    _execute("SELECT pg_advisory_xact_lock(hashtext(%s))", name)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read the database as it stands at one moment, without blocking any writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        _execute("BEGIN")  # `atomic` would BEGIN IMMEDIATE, which takes the write lock
        try:
            yield
        finally:
            _execute("ROLLBACK")
    else:
        with transaction.atomic():
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


@contextmanager
def without_timeouts() -> Iterator[None]:
    """Let this connection wait for locks, and idle in a transaction, for as long as it needs.

    The timeouts in the settings protect live play, but a backup or a migration has to outlast them.
    An error does not bring them back, since it ends the command and its connection.
    """
    timeouts = _TIMEOUTS if connection.vendor == "postgresql" else ()
    for name in timeouts:
        _execute(f"SET {name} = 0")
    yield
    for name in timeouts:
        _execute(f"RESET {name}")


def distinct_values(model: type[Model], column: str) -> list[Any]:
    """Return the distinct values of an indexed column.

    This jumps from each value to the next along the index. `QuerySet.distinct` reads every row,
    which would make a search by player slower with each hand that is played.
    """
    least = f'SELECT MIN("{column}") FROM {model._meta.db_table}'
    following = f'SELECT ({least} WHERE "{column}" > value) FROM found WHERE value IS NOT NULL'
    query = f"WITH RECURSIVE found(value) AS ({least} UNION ALL {following}) SELECT * FROM found"
    with connection.cursor() as cursor:
        cursor.execute(query)
        return [value for (value,) in cursor.fetchall() if value is not None]


def _execute(sql: str, *values: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
