"""Indexes the players' names and cards, and forgets the PINs and passwords of former staff."""

import re

from django.apps.registry import Apps
from django.contrib.auth.hashers import make_password
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from floor.translating import fold

_ADD = "INSERT INTO floor_player_names (rowid, text) SELECT {0}.id, {0}.folded"
_ADD_NEW = f"{_ADD.format('NEW')} WHERE NEW.merged_into_id IS NULL;"
_REMOVE_OLD = "DELETE FROM floor_player_names WHERE rowid = OLD.id;"
_SQLITE = (
    "DROP TABLE IF EXISTS floor_player_names",
    "CREATE VIRTUAL TABLE floor_player_names USING fts5(text, tokenize = 'trigram')",
    f"{_ADD.format('floor_player')} FROM floor_player WHERE merged_into_id IS NULL",
    f"CREATE TRIGGER index_new_name AFTER INSERT ON floor_player BEGIN {_ADD_NEW} END",
    "CREATE TRIGGER index_changed_name AFTER UPDATE OF folded, merged_into_id ON floor_player "
    f"BEGIN {_REMOVE_OLD} {_ADD_NEW} END",
)
# Without the extension, a search finds the same players and only takes longer. That is no reason
# to stop an upgrade.
_POSTGRESQL = (
    """DO $$ BEGIN
        CREATE EXTENSION IF NOT EXISTS pg_trgm;
        CREATE INDEX floor_player_names ON floor_player USING gin (folded gin_trgm_ops);
    EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_file OR undefined_object
    THEN RAISE WARNING 'pg_trgm is not available, so the names of players are not indexed';
    END $$""",
)


def index_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _SQLITE if editor.connection.vendor == "sqlite" else _POSTGRESQL:
        editor.execute(statement, params=None)


def fold_numbers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("floor", "Player").objects
    holders = list(players.exclude(number=None))
    for player in holders:
        letters_and_digits = re.sub(r"[\W_]", "", fold(player.number))
        player.folded_number = re.sub(r"^0+(?=.)", "", letters_and_digits)[:200]
    # An upsert is many times faster than `bulk_update`.
    players.bulk_create(
        holders, 1000, update_conflicts=True, unique_fields=["id"], update_fields=["folded_number"]
    )


def forget_secrets(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    former = apps.get_model("floor", "Person").objects.filter(is_active=False)
    former.update(pin="", password=make_password(None))
    apps.get_model("floor", "Tablet").objects.filter(dealer__in=former).update(dealer=None)


class Migration(migrations.Migration):
    dependencies = [("floor", "0007_players_and_staff")]

    operations = [
        migrations.RunPython(index_names),
        migrations.RunPython(fold_numbers),
        migrations.RunPython(forget_secrets),
    ]
