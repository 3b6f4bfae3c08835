"""Converts a database table's rows to JSON Lines and back.

Rows are loaded with raw SQL, because saving through a model could alter them. A JSON column is
written as its text, so that SQL NULL stays distinct from JSON null and no number is rounded.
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

# JSON has no type for these fields, so they are parsed on loading. Others load unchanged.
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
    """Return the model's column names, in the order in which a backup stores them."""
    return [str(field.column) for field in _fields(model)]


def dump(model: type[Model]) -> Iterator[bytes]:
    """Yield each row as a JSON array on one line, in the order of `columns`."""
    fields = _fields(model)
    selected = [
        Cast(f.name, TextField()) if isinstance(f, JSONField) else f.attname for f in fields
    ]
    chunk_size = 2 if any(isinstance(field, BinaryField) for field in fields) else 500
    for row in model._base_manager.order_by("pk").values_list(*selected).iterator(chunk_size):
        yield msgspec.json.encode(row) + b"\n"


def load(model: type[Model], lines: Iterable[bytes]) -> None:
    """Insert the rows in these lines.

    Raises `ValueError` for a line that does not fit the model.
    """
    quote = connection.ops.quote_name
    names = columns(model)
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, names))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for batch in _batches(model, lines):
            if connection.vendor == "postgresql":
                # Each batch gets its own COPY, or libpq would buffer all that the server has not
                # read.
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                placeholders = ", ".join(["%s"] * len(names))
                cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", batch)


def _batches(model: type[Model], lines: Iterable[bytes]) -> Iterator[list[_Row]]:
    """Parse the lines into database values, and yield them in batches of about a megabyte."""
    fields = _fields(model)
    to_parse = [
        (index, field, python_type)
        for index, field in enumerate(fields)
        if (
            python_type := _WRITTEN_AS_TEXT.get(
                getattr(field, "target_field", field).get_internal_type()
            )
        )
    ]
    decode = msgspec.json.Decoder(list[str | int | float | bool | None]).decode
    batch: list[_Row] = []
    size = 0
    for line in lines:
        row: _Row = decode(line)
        if len(row) != len(fields):
            raise ValueError(f"a row has {len(row)} values for {len(fields)} columns")
        for index, field, python_type in to_parse:
            if row[index] is not None:
                row[index] = field.get_db_prep_save(
                    msgspec.convert(row[index], python_type), connection
                )
        batch.append(row)
        if (size := size + len(line)) >= _BATCH_BYTES:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    """Return the stored fields sorted by column name, since their order in migrations can vary."""
    stored = [f for f in model._meta.local_fields if f.concrete and not f.generated]
    return sorted(stored, key=lambda field: str(field.column))
