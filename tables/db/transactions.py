"""One transaction per request, and one outcome per idempotency key."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from django.db import IntegrityError, connection, transaction

from tables.db import raw_sql
from tables.models import Receipt

T = TypeVar("T")

_TRIES = 3
_LOOKUP = 'SELECT fingerprint, outcome FROM tables_receipt WHERE scope = %s AND "key" = %s'
_in_order = json.JSONEncoder(sort_keys=True).encode
# SQLite has one writer. Queueing here is fairer and quicker than its own sleep-and-retry.
_sqlite_writer = threading.RLock()


class KeyReusedError(Exception):
    """The same idempotency key came with another body."""


def atomically(work: Callable[[], T], tries: int = _TRIES) -> T:
    """Run `work` in a transaction; run it again if it lost a race for something unique."""
    try:
        with _sqlite_writer if connection.vendor == "sqlite" else nullcontext():  # noqa: SIM117
            with transaction.atomic():
                return work()
    except IntegrityError:
        if tries == 1:
            raise
        return atomically(work, tries - 1)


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


def take_turn(at: str) -> None:
    """Wait for whoever else is at this, until their transaction ends. SQLite has one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"floorcall {at}"])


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
    """The outcome of `work`, or of the first request with this key. Call it inside `atomically`."""
    if key is None:
        return work()
    attempt = Attempt(scope, key, body)
    if (outcome := attempt.earlier_outcome(*raw_sql.run(attempt.lookup))) is None:
        raw_sql.run(attempt.receipt(outcome := work()))
    return outcome
