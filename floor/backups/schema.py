"""Which tables make a room. They follow from its migrations, so no new model is forgotten."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from floor.backups import BackupError

Migration = tuple[str, str]

# Sign-ins, lockouts, the worker's sign of life, and Django's permissions, which nothing uses.
EXCLUDED_APPS = frozenset({"auth", "axes", "contenttypes", "sessions"})
EXCLUDED_MODELS = frozenset({"floor.pulse", "floor.tries"})


def applied_migrations() -> list[Migration]:
    """The room's own. Those of the libraries vary with what is installed."""
    recorded = MigrationRecorder(connection).applied_migrations()
    migrations = sorted(key for key in recorded if key[0] not in EXCLUDED_APPS)
    if name := first_unknown(migrations):
        raise BackupError(
            f"the database belongs to a newer floorcall or to another program: it has had {name}"
        )
    return migrations


def first_unknown(migrations: Iterable[Migration]) -> str | None:
    known = MigrationLoader(None).graph.nodes
    return next((f"the migration {'.'.join(key)}" for key in migrations if key not in known), None)


def historical_models(migrations: Iterable[Migration]) -> list[type[Model]]:
    """As they were after these migrations, whatever they have become since."""
    state = MigrationLoader(None).graph.make_state(nodes=list(migrations))
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def room_models(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """By the name of their table."""
    return {
        model._meta.db_table: model
        for model in sorted(historical_models(migrations), key=lambda model: model._meta.db_table)
        if model._meta.app_label not in EXCLUDED_APPS
        and model._meta.label_lower not in EXCLUDED_MODELS
    }


def holds_a_room() -> bool:
    """A database that was only migrated holds none."""
    return any(model._base_manager.exists() for model in room_models(applied_migrations()).values())
