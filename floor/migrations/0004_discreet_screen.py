"""Adds the setting for a discreet screen, which is off in a room that is already in use."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from tables.triggers import append_only


def keep_the_open_screen(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Save settings for a room that has tables and has so far run on the defaults."""
    room = apps.get_model("floor", "Room")
    if apps.get_model("tables", "Table").objects.exists() and not room.objects.exists():
        room.objects.create(discreet=False)


class Migration(migrations.Migration):
    dependencies = [("floor", "0003_accounts_of_visits")]

    operations = [
        migrations.AddField("room", "discreet", models.BooleanField(default=False)),
        migrations.AlterField("room", "discreet", models.BooleanField(default=True)),
        append_only("floor_room"),
        migrations.RunPython(keep_the_open_screen),
    ]
