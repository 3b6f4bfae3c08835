"""Migration steps that make the database itself refuse to change or delete a table's rows.

SQLite drops triggers when Django rebuilds a table, so repeat the step after altering one.
"""

from collections.abc import Iterator, Sequence

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSAL = "floorcall never changes or deletes its history"


def append_only(table: str, *unique: str) -> migrations.RunPython:
    """Return a step that forbids updating or deleting the table's rows.

    `unique` names the table's other key, through which SQLite's REPLACE could overwrite a row.
    """
    return _forbid(table, ("UPDATE", "DELETE"), unique)


def never_deleted(table: str) -> migrations.RunPython:
    """Return a step that forbids deleting rows. They may change, and `verify` checks them."""
    return _forbid(table, ("DELETE",), ())


def _forbid(table: str, verbs: Sequence[str], unique: Sequence[str]) -> migrations.RunPython:
    def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        is_sqlite = editor.connection.vendor == "sqlite"
        for statement in _sqlite(table, verbs, unique) if is_sqlite else _postgresql(table, verbs):
            editor.execute(statement, params=None)

    return migrations.RunPython(create)


def _sqlite(table: str, verbs: Sequence[str], unique: Sequence[str]) -> Iterator[str]:
    create = f"CREATE TRIGGER IF NOT EXISTS {table}_no"
    refuse = f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    for verb in verbs:
        yield f"{create}_{verb.lower()} BEFORE {verb} ON {table} {refuse}"
    if "UPDATE" in verbs:
        keys = [" AND ".join(f"{c} = NEW.{c}" for c in key) for key in (["id"], unique) if key]
        key_exists = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {key})" for key in keys)
        yield f"{create}_replace BEFORE INSERT ON {table} WHEN {key_exists} {refuse}"


def _postgresql(table: str, verbs: Sequence[str]) -> Iterator[str]:
    yield (
        "CREATE OR REPLACE FUNCTION floorcall_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}'; END $$"
    )
    yield (
        f"CREATE OR REPLACE TRIGGER append_only BEFORE {' OR '.join(verbs)} OR TRUNCATE ON {table} "
        "FOR EACH STATEMENT EXECUTE FUNCTION floorcall_refuse()"
    )
