"""Adds exclusion alerts, merged players and the corrections of timecards."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from tables.triggers import append_only, never_deleted


class Migration(migrations.Migration):
    dependencies = [
        ("floor", "0006_who_closed_calls"),
        ("tables", "0004_sections"),
    ]

    operations = [
        migrations.CreateModel(
            name="ExclusionAlert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("list", "Refused a place on a list"),
                            ("seat", "Refused a seat"),
                            ("jackpot", "Refused a jackpot share"),
                            ("waiting", "Is on a waiting list"),
                            ("seated", "Is in a seat"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("seat", models.SmallIntegerField(null=True)),
                ("name", models.CharField(max_length=80)),
                ("folded", models.CharField(max_length=400)),
                ("is_certain", models.BooleanField()),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("somebody_else", "It is somebody else"),
                            ("dealt_with", "Dealt with"),
                        ],
                        db_index=True,
                        max_length=20,
                    ),
                ),
                ("answered_at", models.DateTimeField(db_index=True, null=True)),
                ("note", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="TimecardCorrection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("was_in_at", models.DateTimeField()),
                ("was_out_at", models.DateTimeField(null=True)),
                ("reason", models.TextField()),
                ("at", models.DateTimeField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="down",
            name="licence_expires",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="folded_number",
            field=models.CharField(blank=True, db_index=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="duplicates",
                to="floor.player",
            ),
        ),
        migrations.AddField(
            model_name="visit",
            name="is_guessed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="wait",
            name="is_guessed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="timecard",
            name="in_at",
            field=models.DateTimeField(db_index=True),
        ),
        migrations.AlterField(
            model_name="visit",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="floor.player",
            ),
        ),
        migrations.AlterField(
            model_name="wait",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="floor.player",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("excluded", True)), fields=["id"], name="excluded_players"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["merged_into"],
                name="merged_players",
            ),
        ),
        migrations.AddField(
            model_name="exclusionalert",
            name="answered_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="exclusionalert",
            name="by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="exclusionalert",
            name="matches",
            field=models.ManyToManyField(related_name="alerts", to="floor.player"),
        ),
        migrations.AddField(
            model_name="exclusionalert",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="floor.player",
            ),
        ),
        migrations.AddField(
            model_name="exclusionalert",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="timecardcorrection",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="timecardcorrection",
            name="timecard",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="corrections",
                to="floor.timecard",
            ),
        ),
        append_only("floor_timecardcorrection"),
        never_deleted("floor_exclusionalert"),
        never_deleted("floor_down"),
        never_deleted("floor_player"),
        never_deleted("floor_timecard"),
        never_deleted("floor_visit"),
        never_deleted("floor_wait"),
    ]
