"""Plain SQL for the few statements that every command runs.

Building one in the ORM costs several times as much as running it, and so does a round trip to
PostgreSQL. Everything else uses the ORM.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar, cast

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)
Row = tuple[Any, ...]


class Statement(msgspec.Struct, frozen=True):
    sql: str
    values: Sequence[Any] = ()
    """Such as the database takes as they are: numbers, text and null."""


def run(*statements: Statement, last: bool = False) -> list[list[Row]]:
    """The rows of each. They run in order, and each sees what was committed before it began.

    `last` promises that their atomic block ends with them, so that its COMMIT may go along.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        is_outermost = len(connection.atomic_blocks) == 1
        return [*connection.run_together(statements, commit=last and is_outermost)]
    with connection.cursor() as cursor:
        return [cursor.execute(one.sql, one.values).fetchall() for one in statements]


def fetch(sql: str, *values: object) -> list[Row]:
    return run(Statement(sql, values))[0]


def rows(model: type[M], rest: str, *values: object) -> list[M]:
    """`rest` is what follows the FROM."""
    columns = columns_of(model)
    return [columns.read(row) for row in fetch(f"{columns.select} {rest}", *values)]


def stored(model: type[Model], columns: dict[str, Any]) -> dict[str, Any]:
    """With times and JSON as the database takes them."""
    connection, field = connections[DEFAULT_DB_ALIAS], cast(Any, model._meta.get_field)
    return {name: field(name).get_db_prep_save(one, connection) for name, one in columns.items()}


def insert(model: type[Model], every: Sequence[dict[str, Any]], more: str = "") -> Statement:
    sql = _inserting(model._meta.db_table, (*every[0],), len(every), more)
    return Statement(sql, [value for one in every for value in one.values()])


@lru_cache
def _inserting(table: str, names: tuple[str, ...], count: int, more: str) -> str:
    quoted, row = ", ".join(f'"{name}"' for name in names), f"({', '.join(['%s'] * len(names))})"
    return f"INSERT INTO {table} ({quoted}) VALUES {', '.join([row] * count)} {more}"


def update(model: type[Model], pk: int, columns: dict[str, Any]) -> Statement:
    settings = ", ".join([f'"{name}" = %s' for name in columns])
    sql = f"UPDATE {model._meta.db_table} SET {settings} WHERE id = %s"
    return Statement(sql, [*columns.values(), pk])


def among(ids: Iterable[int]) -> RawSQL:
    """For `pk__in`, which takes long over hundreds of ids."""
    return RawSQL(", ".join(f"{one:d}" for one in ids) or "NULL", [])


def distinct(model: type[Model], column: str) -> list[Any]:
    """Skips along the column's index, so that it costs the values and not the rows."""
    least = f'SELECT MIN("{column}") FROM {model._meta.db_table}'
    following = f'SELECT ({least} WHERE "{column}" > value) FROM found WHERE value IS NOT NULL'
    found = fetch(
        f"WITH RECURSIVE found(value) AS ({least} UNION ALL {following}) SELECT value FROM found"
    )
    return [value for (value,) in found if value is not None]


@cache
def for_update() -> str:
    """SQLite has locked the whole database already."""
    return "FOR UPDATE" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else ""


class Columns(Generic[M]):
    """All of a model's, and how a row of them becomes an instance."""

    def __init__(self, model: type[M]) -> None:
        connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
        fields: Any = model._meta.concrete_fields
        self.model = model
        self._connection = connection  # only for its time zone
        self.names = [field.attname for field in fields]
        self._listed = ", ".join(f't."{field.column}"' for field in fields)
        self.select = f"SELECT {self._listed} FROM {table} t"
        self._converters: list[tuple[int, Callable[..., Any], Any]] = [
            (at, convert, column)
            for at, column in enumerate(field.get_col(table) for field in fields)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]

    def listed(self, alias: str) -> str:
        return self._listed.replace('t."', f'{alias}."')

    def read(self, row: Sequence[Any]) -> M:
        values = [*row]
        for at, convert, column in self._converters:
            values[at] = convert(values[at], column, self._connection)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


columns_of: Callable[[type[M]], Columns[M]] = cache(Columns)
