"""Reading many rows in little memory."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Max, Min, QuerySet

T = TypeVar("T")
_BATCH_SIZE = 500


def in_batches(rows: QuerySet[Any, T]) -> Iterator[T]:
    """By id. No cursor stays open, since on SQLite that would make the caller's writes fail."""
    ids = rows.model._default_manager.filter(pk__in=rows.values("pk"))
    first, last = ids.aggregate(Min("pk"), Max("pk")).values()
    for low in range(first or 1, (last or 0) + 1, _BATCH_SIZE):
        yield from rows.filter(pk__gte=low, pk__lt=min(low + _BATCH_SIZE, last + 1)).order_by("pk")
