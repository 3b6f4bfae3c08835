"""Locks the rows of tables, so that one request at a time appends to a table's history.

Rows are always locked in order of id, so two dealers who swap tables cannot deadlock.
"""

from collections.abc import Collection

from django.db.models import BigIntegerField, Q

from tables.db import raw_sql
from tables.models import Table


def lock_table(table_id: int) -> Table:
    is_in_range = table_id <= BigIntegerField.MAX_BIGINT  # SQLite would raise OverflowError
    if is_in_range and (table := raw_sql.get_for_update(Table, id=table_id)):
        return table
    raise Table.DoesNotExist


def lock_tables(table_ids: Collection[int]) -> dict[int, Table]:
    locked = _lock(Q(pk__in=table_ids))
    if len(locked) < len(set(table_ids)):
        raise Table.DoesNotExist
    return locked


def lock_for_dealer(table_id: int, dealer: int) -> tuple[Table, Table | None]:
    """Lock and return the table that a dealer is taking, and any other that they still hold."""
    locked = _lock(Q(pk=table_id) | Q(dealer=dealer))
    if table_id not in locked:
        raise Table.DoesNotExist
    return locked.pop(table_id), next(iter(locked.values()), None)


def _lock(condition: Q) -> dict[int, Table]:
    rows = Table.objects.select_for_update().filter(condition).order_by("pk")
    return {table.pk: table for table in rows}
