"""Loads a backup into an empty database."""

import msgspec
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from floor.backups import BackupError, rows
from floor.backups.archive import Backup, member_name
from floor.backups.schema import Migration


def load(backup: Backup) -> None:
    """Migrate to the backup's schema, insert its rows, and then apply the remaining migrations.

    The append-only triggers stay in place throughout, because loading only inserts.
    """
    _migrate(backup.manifest.migrations)
    with connection.constraint_checks_disabled(), transaction.atomic():
        for table, model in backup.models.items():
            try:
                rows.load(model, backup.lines(member_name(table)))
            except (DatabaseError, ValueError, OverflowError, msgspec.DecodeError) as error:
                # Only the first line is kept, because the others would quote the row.
                problem = str(error).partition("\n")[0]
                raise BackupError(f"{table} cannot be loaded: {problem}") from None
        with connection.cursor() as cursor:
            for sql in connection.ops.sequence_reset_sql(no_style(), [*backup.models.values()]):
                cursor.execute(sql)
            # Without fresh statistics, PostgreSQL would plan queries for empty tables.
            if connection.vendor == "postgresql":
                cursor.execute(
                    f"ANALYZE {', '.join(map(connection.ops.quote_name, backup.models))}"
                )
        connection.check_constraints()
    _migrate(None)


def _migrate(through: list[Migration] | None) -> None:
    """Apply these migrations, or all of this release's if `through` is None."""
    executor = MigrationExecutor(connection, _run_deferred_checks)
    graph = executor.loader.graph
    wanted = set(through or graph.nodes)
    # Target only each app's last migration. Django would roll back to an earlier target that had
    # been applied by the time it was reached.
    earlier = {
        parent.key
        for key in wanted
        for parent in graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    executor.migrate(sorted(wanted - earlier))


def _run_deferred_checks(action: str, *_: object) -> None:
    """Run PostgreSQL's deferred constraint checks after each migration.

    The restore is one transaction, and PostgreSQL will not alter a table that has checks pending.
    """
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
