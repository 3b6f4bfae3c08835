"""Fills an empty database from a backup: its own schema first, then its rows, then ours."""

import msgspec
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from floor.backups import BackupError, rows
from floor.backups.archive import Backup, member_name
from floor.backups.schema import Migration


def load(backup: Backup) -> None:
    """The triggers come with the migrations and are never lifted: loading only inserts."""
    _migrate(backup.manifest.migrations)
    with connection.constraint_checks_disabled(), transaction.atomic():
        for table, model in backup.models.items():
            try:
                rows.load(model, backup.lines(member_name(table)))
            except (DatabaseError, ValueError, OverflowError, msgspec.DecodeError) as error:
                problem = str(error).partition("\n")[0]  # the rest would quote the row
                raise BackupError(f"{table} cannot be loaded: {problem}") from None
        with connection.cursor() as cursor:
            for sql in connection.ops.sequence_reset_sql(no_style(), [*backup.models.values()]):
                cursor.execute(sql)
            if connection.vendor == "postgresql":  # or it plans for empty tables
                cursor.execute(
                    f"ANALYZE {', '.join(map(connection.ops.quote_name, backup.models))}"
                )
        connection.check_constraints()
    _migrate(None)


def _migrate(through: list[Migration] | None) -> None:
    """None is as far as this release goes."""
    executor = MigrationExecutor(connection, _run_deferred_checks)
    graph = executor.loader.graph
    # Only the last of each app: one that is applied by then would be a target to go back to.
    named = set(through or graph.nodes)
    passed = {p.key for key in named for p in graph.node_map[key].parents if p.key[0] == key[0]}
    executor.migrate(sorted(named - passed))


def _run_deferred_checks(action: str, *_: object) -> None:
    """All is one transaction, in which PostgreSQL alters no table with checks still deferred."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
