"""Plain SQL for the few statements that every command runs.

Building one in the ORM costs several times as much as running it. Everything else uses the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class _Plan(NamedTuple):
    select: str
    names: list[str]
    converters: list[tuple[int, Callable[..., Any], Any]]


def fetch(sql: str, *values: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []


def rows(model: type[M], rest: str, *values: object) -> list[M]:
    """`rest` is what follows the FROM."""
    connection, found = connections[DEFAULT_DB_ALIAS], []
    select, names, converters = _plan(model)
    for row in map(list, fetch(f"{select} {rest}", *values)):
        for at, convert, column in converters:
            row[at] = convert(row[at], column, connection)
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def insert(model: type[Model], every: Sequence[dict[str, object]]) -> None:
    """The values are those that the database takes as they are: numbers, text and null."""
    marks = ", ".join([f"({', '.join(['%s'] * len(every[0]))})"] * len(every))
    values = (value for one in every for value in one.values())
    fetch(f"INSERT INTO {model._meta.db_table} ({_quoted(*every[0])}) VALUES {marks}", *values)


def update(model: type[Model], pk: int, columns: dict[str, Any]) -> None:
    settings = ", ".join(f'"{name}" = %s' for name in columns)
    fetch(f"UPDATE {model._meta.db_table} SET {settings} WHERE id = %s", *columns.values(), pk)


def distinct(model: type[Model], column: str) -> list[Any]:
    """Skips along the column's index, so that it costs the values and not the rows."""
    least = f'SELECT MIN("{column}") FROM {model._meta.db_table}'
    following = f'SELECT ({least} WHERE "{column}" > value) FROM found WHERE value IS NOT NULL'
    found = fetch(
        f"WITH RECURSIVE found(value) AS ({least} UNION ALL {following}) SELECT value FROM found"
    )
    return [value for (value,) in found if value is not None]


def for_update() -> str:
    """SQLite has locked the whole database already."""
    return "FOR UPDATE" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else ""


def _quoted(*names: str) -> str:
    return ", ".join(f'"{name}"' for name in names)


@cache
def _plan(model: type[Model]) -> _Plan:
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    fields: Any = model._meta.concrete_fields
    converters = [
        (at, convert, column)
        for at, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    select = f"SELECT {_quoted(*(field.column for field in fields))} FROM {table}"
    return _Plan(select, [field.attname for field in fields], converters)
