"""Finds the database tables that make up a room.

They are derived from the migrations, so a new model is backed up without being listed here.
"""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from floor.backups import BackupError

Migration = tuple[str, str]

# A backup leaves out sessions, lockouts, the worker's heartbeat and Django's unused permissions.
EXCLUDED_APPS = frozenset({"auth", "axes", "contenttypes", "sessions"})
EXCLUDED_MODELS = frozenset({"floor.pulse", "floor.tries"})


def applied_migrations() -> list[Migration]:
    """Return floorcall's applied migrations.

    Raises `BackupError` if one is unknown. The migrations of libraries are left out, because they
    vary with the installed versions.
    """
    recorded = MigrationRecorder(connection).applied_migrations()
    migrations = sorted(key for key in recorded if key[0] not in EXCLUDED_APPS)
    if name := first_unknown(migrations):
        raise BackupError(
            f"the database belongs to a newer floorcall or to another program: it has had {name}"
        )
    return migrations


def first_unknown(migrations: Iterable[Migration]) -> str | None:
    """Describe the first of these migrations that this release lacks, or return None."""
    known = MigrationLoader(None).graph.nodes
    return next((f"the migration {'.'.join(key)}" for key in migrations if key not in known), None)


def historical_models(migrations: Iterable[Migration]) -> list[type[Model]]:
    """Return every model as it was defined after these migrations."""
    state = MigrationLoader(None).graph.make_state(nodes=list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def room_models(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """Return the historical models that a backup includes, keyed by table name."""
    return {
        model._meta.db_table: model
        for model in sorted(historical_models(migrations), key=lambda model: model._meta.db_table)
        if model._meta.app_label not in EXCLUDED_APPS
        and model._meta.label_lower not in EXCLUDED_MODELS
    }


def holds_a_room() -> bool:
    """Return whether the database has any of a room's rows. A freshly migrated one has none."""
    return any(model._base_manager.exists() for model in room_models(applied_migrations()).values())
