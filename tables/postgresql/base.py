"""Django's PostgreSQL backend, with fewer round trips."""

import select
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from django.db.backends.postgresql import base

_MOST_VALUES = 40  # a longer statement is rare, and seldom comes twice
_prepared = WeakKeyDictionary[Any, set[str]]()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """In place of the pool's health check, which would be a query before each request."""
        while _has_hung_up(connection := super().get_new_connection(conn_params)):
            connection.close()
            if self.pool:
                self.pool.putconn(connection)
        return connection

    def run_together(self, statements: Sequence[tuple[str, Sequence[Any]]]) -> list[list[Any]]:
        """In one round trip. Each is planned only once for a connection."""
        with self.cursor() as cursor:
            prepared, calls, found = _prepared.setdefault(self.connection, set()), [], []
            for sql, values in statements:
                if len(values) > _MOST_VALUES:
                    calls.append(sql)
                    continue
                prepare, call = _in_two_steps(sql, len(values))
                if call not in prepared:
                    cursor.execute(prepare)
                    prepared.add(call)
                calls.append(call)
            cursor.execute("; ".join(calls), [one for _, values in statements for one in values])
            results = cursor.cursor
            for _ in statements:
                found.append([] if results.rownumber is None else results.fetchall())
                results.nextset()
        return found


@cache
def _in_two_steps(sql: str, count: int) -> tuple[str, str]:
    name = f"floorcall_{sha256(sql.encode()).hexdigest()[:16]}"
    numbered = sql % tuple(f"${number + 1}" for number in range(count))
    marks = f"({', '.join(['%s'] * count)})" if count else ""
    return f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{marks}"


def _has_hung_up(connection: Any) -> bool:
    """An idle connection has nothing to read, unless the server has said goodbye."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
