"""The transaction in which floorcall writes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import IntegrityError, connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

_RETRIES = 2
# SQLite allows one writer. Threads that queue on a lock are served sooner and more fairly than by
# SQLite's own sleep-and-retry.
_sqlite_writer = threading.RLock()


def atomic_with_retry(function: Callable[P, T]) -> Callable[P, T]:
    """Run the function in a transaction, and again if it loses a race for a unique value."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_RETRIES):
            with suppress(IntegrityError), _write_transaction():
                return function(*args, **kwargs)
        with _write_transaction():
            return function(*args, **kwargs)

    return run


@contextmanager
def _write_transaction() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
