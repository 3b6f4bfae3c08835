"""Adds duties, tournament downs, the room's clock, and more about each call and waiting place."""

from django.conf import settings
from django.db import migrations, models
from django.db.models import PROTECT

from tables.triggers import append_only, never_deleted

PERSON = settings.AUTH_USER_MODEL
CALL_STATUSES = [
    ("open", "waiting"),
    ("claimed", "being answered"),
    ("resolved", "closed"),
    ("cancelled", "canceled"),
]


class Migration(migrations.Migration):
    dependencies = [("floor", "0004_discreet_screen"), ("tables", "0004_sections")]

    operations = [
        migrations.CreateModel(
            "Duty",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sections", models.JSONField(default=list)),
                ("kinds", models.JSONField(default=list)),
                ("seen_at", models.DateTimeField(null=True)),
                ("person", models.OneToOneField(PERSON, PROTECT, related_name="duty")),
            ],
        ),
        migrations.AddField(
            "adjustment", "call", models.OneToOneField("floor.call", PROTECT, null=True)
        ),
        migrations.AddField(
            "adjustment",
            "reverses",
            models.ForeignKey("floor.adjustment", PROTECT, null=True, related_name="reversals"),
        ),
        migrations.AddField(
            "call", "closed_by", models.ForeignKey(PERSON, PROTECT, null=True, related_name="+")
        ),
        migrations.AddField("call", "handed_at", models.DateTimeField(null=True)),
        migrations.AddField("call", "why_cancelled", models.TextField(blank=True, default="")),
        migrations.AlterField(
            "call",
            "status",
            models.CharField(choices=CALL_STATUSES, db_index=True, default="open", max_length=10),
        ),
        migrations.AddField("down", "tournament", models.BooleanField(default=False)),
        # A room that is already in use keeps the 24 hours that its pages have shown.
        migrations.AddField("room", "clock", models.PositiveSmallIntegerField(default=24)),
        migrations.AlterField("room", "clock", models.PositiveSmallIntegerField(default=12)),
        migrations.AddField(
            "ruling",
            "visit",
            models.ForeignKey("floor.visit", PROTECT, null=True, related_name="rulings"),
        ),
        migrations.AlterField("visit", "ended_at", models.DateTimeField(db_index=True, null=True)),
        migrations.AddField(
            "wait", "account", models.CharField(blank=True, default="", max_length=40)
        ),
        migrations.AddField("wait", "ended_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "wait",
            "joined_with",
            models.ForeignKey("floor.wait", PROTECT, null=True, related_name="+"),
        ),
        migrations.AlterField("wait", "joined_at", models.DateTimeField(db_index=True)),
        append_only("floor_room"),
        append_only("floor_ruling"),
        never_deleted("floor_adjustment"),
        never_deleted("floor_call"),
        never_deleted("floor_down"),
        never_deleted("floor_visit"),
        never_deleted("floor_wait"),
    ]
