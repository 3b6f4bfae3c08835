"""Reads many rows in little memory."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Max, Min, QuerySet

T = TypeVar("T")
_BATCH_SIZE = 500


def in_batches(rows: QuerySet[Any, T]) -> Iterator[T]:
    """Yield the rows in order of id, one batch at a time.

    Unlike `iterator`, this leaves no cursor open, which on SQLite would make the caller's writes
    fail.
    """
    ids = rows.model._default_manager.filter(pk__in=rows.values("pk"))
    first, last = ids.aggregate(Min("pk"), Max("pk")).values()
    for low in range(first or 1, (last or 0) + 1, _BATCH_SIZE):
        yield from rows.filter(pk__gte=low, pk__lt=min(low + _BATCH_SIZE, last + 1)).order_by("pk")
