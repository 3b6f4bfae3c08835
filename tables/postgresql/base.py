"""Django's PostgreSQL backend, with fewer round trips."""

import select
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from tables.db.raw_sql import Row, Statement

_MOST_VALUES = 60  # a longer batch is rare, and seldom comes twice
# A table's present is compressed anew for each command, and the default way is slow.
_LZ4_IF_BUILT_IN = (
    "SELECT set_config(name, 'lz4', false) FROM pg_settings "
    "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
)


class _Kept(NamedTuple):
    """For as long as a connection lasts."""

    calls: dict[str, str]
    cursors: dict[tuple[str, ...], tuple[Any, str]]


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    _prepare_cursor: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """In place of the pool's health check, which would be a query before each request."""
        while _has_hung_up(connection := super().get_new_connection(conn_params)):
            connection.close()
            if self.pool:
                self.pool.putconn(connection)
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        connection.kept = _Kept({}, {})
        connection.execute(_LZ4_IF_BUILT_IN)
        super()._configure_connection(connection)  # type: ignore[misc]
        return True

    def run_together(self, statements: Sequence[Statement], *, commit: bool) -> list[list[Row]]:
        """In one round trip, with the BEGIN that is due. Each is planned once for a connection."""
        self.ensure_connection()
        values = [value for statement in statements for value in statement.values]
        sqls = tuple(statement.sql for statement in statements)
        if len(values) > _MOST_VALUES:
            cursor, sql = self.create_cursor(), "; ".join(sqls)
        else:
            cursor, sql = self._prepared(sqls)
        with self._sending_begin() as begins:
            self._prepare_cursor(cursor).execute(_framed(sql, begins, commit), values)
        found = []
        for _ in range(begins + len(statements)):
            found.append([] if cursor.rownumber is None else cursor.fetchall())
            cursor.nextset()
        return found[begins:]

    def _prepared(self, sqls: tuple[str, ...]) -> tuple[Any, str]:
        """A cursor that is kept for the same text need not work out its types again."""
        kept: _Kept = self.connection.kept
        if sqls not in kept.cursors:
            for sql in set(sqls) - kept.calls.keys():
                name, count = f"floorcall_{len(kept.calls)}", sql.count("%s")
                numbered = sql % tuple(f"${at + 1}" for at in range(count))
                with self.cursor() as cursor:
                    cursor.execute(f"PREPARE {name} AS {numbered}")
                kept.calls[sql] = f"EXECUTE {name}" + f"({', '.join(['%s'] * count)})" * bool(count)
            kept.cursors[sqls] = self.create_cursor(), "; ".join(kept.calls[sql] for sql in sqls)
        return kept.cursors[sqls]

    @contextmanager
    def _sending_begin(self) -> Iterator[bool]:
        """Whether one is due. psycopg would send it apart, and has no public way to say so."""
        connection = self.connection
        if connection.autocommit or connection.pgconn.transaction_status != TransactionStatus.IDLE:
            yield False
            return
        connection._autocommit = True
        try:
            yield True
        finally:
            connection._autocommit = False


@lru_cache
def _framed(sql: str, begins: bool, commits: bool) -> str:
    return f"{'BEGIN; ' * begins}{sql}{'; COMMIT' * commits}"


def _has_hung_up(connection: Any) -> bool:
    """An idle connection has nothing to read, unless the server has said goodbye."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
