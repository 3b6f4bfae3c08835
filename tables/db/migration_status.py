"""Checks whether the database has all of this release's migrations."""

from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def is_up_to_date() -> bool:
    return _latest_migrations() <= MigrationRecorder(connection).applied_migrations().keys()


@cache
def _latest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())
