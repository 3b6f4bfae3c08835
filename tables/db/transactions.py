"""The transaction in which floorcall writes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, IntegrityError, connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

_RETRIES = 2
_DEADLOCK = "40P01"
"""This is PostgreSQL's code for a transaction that it ended so that another could go on."""
# SQLite allows one writer. Threads that queue on a lock are served sooner and more fairly than by
# SQLite's own sleep-and-retry.
_sqlite_writer = threading.RLock()


def atomic_with_retry(function: Callable[P, T]) -> Callable[P, T]:
    """Run the function in a transaction, and again if it loses a race with another one."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_RETRIES):
            try:
                with _write_transaction():
                    return function(*args, **kwargs)
            except DatabaseError as error:
                if not _lost_a_race(error):
                    raise
        with _write_transaction():
            return function(*args, **kwargs)

    return run


def _lost_a_race(error: DatabaseError) -> bool:
    """Return whether another transaction took a unique value first, or won a deadlock."""
    is_deadlock = getattr(error.__cause__, "sqlstate", None) == _DEADLOCK
    # A transaction around this one may still hold the lock that the winner waits for.
    return isinstance(error, IntegrityError) or (is_deadlock and not connection.in_atomic_block)


@contextmanager
def _write_transaction() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
