"""A migration step that makes the database itself refuse to change or delete a table's rows.

SQLite drops triggers when Django rebuilds a table, so repeat the step after altering one.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSAL = "floorcall never changes or deletes its history"
_SQLITE = [
    f"CREATE TRIGGER IF NOT EXISTS {{table}}_no_{verb.lower()} BEFORE {verb} ON {{table}} "
    f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    for verb in ("UPDATE", "DELETE")
]
_POSTGRESQL = [
    "CREATE OR REPLACE FUNCTION floorcall_refuse() RETURNS trigger LANGUAGE plpgsql AS "
    f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}'; END $$",
    "CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
    "FOR EACH STATEMENT EXECUTE FUNCTION floorcall_refuse()",
]


def append_only(table: str) -> migrations.RunPython:
    def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        for statement in _SQLITE if editor.connection.vendor == "sqlite" else _POSTGRESQL:
            editor.execute(statement.format(table=table), params=None)

    return migrations.RunPython(create)
