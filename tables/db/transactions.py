"""One transaction per request, and one outcome per idempotency key."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import IntegrityError, connection, transaction

from tables.db import raw_sql
from tables.models import Receipt

P = ParamSpec("P")
T = TypeVar("T")

_RETRIES = 2
_LOOKUP = 'SELECT fingerprint, outcome FROM tables_receipt WHERE scope = %s AND "key" = %s'
_in_order = json.JSONEncoder(sort_keys=True).encode
# SQLite has one writer. Queueing here is fairer and quicker than its own sleep-and-retry.
_sqlite_writer = threading.RLock()


class KeyReusedError(Exception):
    """The same idempotency key came with another body."""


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


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read the database as it stands at one moment, without holding up play."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN")  # Django's own is IMMEDIATE here
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


class Attempt:
    """A request with an idempotency key, which may have come before."""

    def __init__(self, scope: str, key: str, body: object) -> None:
        fingerprint = hashlib.sha256(_in_order(body).encode()).hexdigest()
        self._receipt = {"scope": scope, "key": key, "fingerprint": fingerprint}
        self.lookup = raw_sql.Statement(_LOOKUP, (scope, key))

    def earlier_outcome(self, looked_up: list[raw_sql.Row]) -> dict[str, Any] | None:
        for fingerprint, outcome in looked_up:
            if fingerprint != self._receipt["fingerprint"]:
                raise KeyReusedError
            return dict(json.loads(outcome))
        return None

    def receipt(self, outcome: dict[str, Any]) -> raw_sql.Statement:
        return raw_sql.insert(Receipt, [{**self._receipt, "outcome": json.dumps(outcome)}])


def once(
    scope: str, key: str | None, body: object, work: Callable[[], dict[str, Any]]
) -> dict[str, Any]:
    """The outcome of `work`, or of the first request with this key. Call it in a transaction."""
    if key is None:
        return work()
    attempt = Attempt(scope, key, body)
    if (outcome := attempt.earlier_outcome(*raw_sql.run(attempt.lookup))) is None:
        raw_sql.run(attempt.receipt(outcome := work()))
    return outcome
