"""How each database takes a restored room all at once, or stays as it was."""

import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader

from floor.backups import BackupError, keys, schema
from floor.backups.archive import Backup
from floor.backups.dump import write_backup
from floor.backups.files import atomic_write, sync_folder
from floor.backups.loading import load
from floor.data_folder import data_folder, database_file

KeepOldRoom = Callable[[Callable[[Path], object], str], None]
"""Is given a way to save the old room under a name, and the name's ending. It may refuse."""

_COUNT_OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL
"""


def restore_sqlite(backup: Backup, keep: KeepOldRoom) -> None:
    """The room is built in a file of its own, which then takes the database's name."""
    database, draft = database_file(), data_folder() / "restoring.sqlite3"
    is_readable = True
    if database.exists():
        try:
            if schema.holds_a_room():
                keep(write_backup, ".zip")
        except (DatabaseError, BackupError, ValueError):
            # Damage is the usual reason to restore, so it must not stand in the way.
            is_readable = False
            connection.close()
            keep(_copy_database_files, "")
        connection.close()
    if is_readable:
        _require_closed(database)
    try:
        _build_database(backup, draft)
        if is_readable:
            _require_closed(database)
        with keys.installed(backup.key):
            for leftover in _sqlite_files(database)[1:]:  # they would be read as the new room's
                leftover.unlink(missing_ok=True)
            draft.replace(database)
    finally:
        _remove_database(draft)
    sync_folder(data_folder())


def restore_postgresql(backup: Backup, keep: KeepOldRoom) -> None:
    """Dropping the old room and making the new are one transaction."""
    if (
        database_file().exists()
        and backup.key
        and keys.from_data_folder() not in (None, backup.key)
    ):
        raise BackupError(
            f"{data_folder()} holds an SQLite room with another key. Give another --data DIR."
        )
    connection.settings_dict["OPTIONS"].pop("pool", None)  # its spares would count as others
    _require_only_connection()
    with ExitStack() as past_the_commit, transaction.atomic(), connection.cursor() as cursor:
        if tables := ", ".join(map(connection.ops.quote_name, _our_tables())):
            # Whoever connects now waits, so nothing is written that the kept room would lack.
            cursor.execute(f"LOCK TABLE {tables}")
            if schema.holds_a_room():
                keep(write_backup, ".zip")
            cursor.execute(f"DROP TABLE {tables}")
        load(backup)
        past_the_commit.enter_context(keys.installed(backup.key))


def _build_database(backup: Backup, draft: Path) -> None:
    _remove_database(draft)  # what a killed restore left
    draft.touch(mode=0o600)
    usual = connection.settings_dict
    # Without WAL, so that the one file is all of it and nothing is written twice.
    options = usual["OPTIONS"] | {"init_command": "PRAGMA synchronous=FULL"}
    connection.settings_dict = usual | {"NAME": draft, "OPTIONS": options}
    try:
        load(backup)
    finally:
        connection.close()
        connection.settings_dict = usual


def _sqlite_files(database: Path) -> list[Path]:
    return [Path(f"{database}{end}") for end in ("", "-wal", "-shm", "-journal")]


def _remove_database(database: Path) -> None:
    for file in _sqlite_files(database):
        file.unlink(missing_ok=True)


def _copy_database_files(folder: Path) -> None:
    folder.mkdir(mode=0o700)
    for file in filter(Path.exists, [*_sqlite_files(database_file()), keys.key_file()]):
        with file.open("rb") as old, atomic_write(folder / file.name) as copy:
            shutil.copyfileobj(old, copy)


def _require_closed(database: Path) -> None:
    """The last connection to close takes the log away."""
    if database.exists() and Path(f"{database}-wal").exists():
        raise BackupError(f"another program has {database} open. Stop it first.")


def _require_only_connection() -> None:
    with connection.cursor() as cursor:
        for _ in range(10):  # a connection that has just closed is listed a moment longer
            cursor.execute(_COUNT_OTHER_CONNECTIONS)
            if not (others := cursor.fetchone()[0]):
                return
            time.sleep(0.1)
    raise BackupError(
        f"others are connected to the database ({others}). Stop every server and worker first."
    )


def _our_tables() -> list[str]:
    loader = MigrationLoader(connection)
    models = schema.historical_models(
        key for key in loader.applied_migrations if key in loader.graph
    )
    ours = {"django_migrations", *(model._meta.db_table for model in models)}
    return sorted(ours.intersection(connection.introspection.table_names()))
