"""A table's rows as JSON Lines, and back. Nothing is saved through a model, which could alter it.

A JSON column travels as its text, so SQL's null stays apart from JSON's and no number is rounded.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

# What JSON has no type for. Any other value is stored as it is read.
_WRITTEN_AS_TEXT = {
    "BinaryField": bytes,
    "DateField": date,
    "DateTimeField": datetime,
    "DecimalField": Decimal,
    "DurationField": timedelta,
    "TimeField": time,
    "UUIDField": UUID,
}
_BATCH_BYTES = 2**20

_Row = list[Any]


def columns(model: type[Model]) -> list[str]:
    return [str(field.column) for field in _fields(model)]


def dump(model: type[Model]) -> Iterator[bytes]:
    fields = _fields(model)
    read = [Cast(f.name, TextField()) if isinstance(f, JSONField) else f.attname for f in fields]
    at_once = 2 if any(isinstance(field, BinaryField) for field in fields) else 500
    for row in model._base_manager.order_by("pk").values_list(*read).iterator(at_once):
        yield msgspec.json.encode(row) + b"\n"


def load(model: type[Model], lines: Iterable[bytes]) -> None:
    """Raises `ValueError` at a line that is no row of this model."""
    quote, names = connection.ops.quote_name, columns(model)
    into = f"{quote(model._meta.db_table)} ({', '.join(map(quote, names))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for batch in _batches(model, lines):
            if connection.vendor == "postgresql":
                # One COPY a batch: libpq would buffer all that the server has not yet taken.
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(names))
                cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", batch)


def _batches(model: type[Model], lines: Iterable[bytes]) -> Iterator[list[_Row]]:
    fields = _fields(model)
    typed = [
        (at, field, kind)
        for at, field in enumerate(fields)
        if (kind := _WRITTEN_AS_TEXT.get(getattr(field, "target_field", field).get_internal_type()))
    ]
    decode = msgspec.json.Decoder(list[str | int | float | bool | None]).decode
    batch: list[_Row] = []
    size = 0
    for line in lines:
        row: _Row = decode(line)
        if len(row) != len(fields):
            raise ValueError(f"a row has {len(row)} values for {len(fields)} columns")
        for at, field, kind in typed:
            if row[at] is not None:
                row[at] = field.get_db_prep_save(msgspec.convert(row[at], kind), connection)
        batch.append(row)
        if (size := size + len(line)) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    """By name: a migration's order of fields is nothing to depend on."""
    stored = [f for f in model._meta.local_fields if f.concrete and not f.generated]
    return sorted(stored, key=lambda field: str(field.column))
