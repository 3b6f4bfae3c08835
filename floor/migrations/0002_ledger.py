import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from tables.triggers import append_only, never_deleted


class Migration(migrations.Migration):
    dependencies = [
        ("floor", "0001_initial"),
        ("tables", "0002_ledger"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fund",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
                ("percent", models.PositiveSmallIntegerField()),
                ("reserve", models.BigIntegerField()),
                ("cap", models.BigIntegerField(null=True)),
                ("qualifiers", models.JSONField()),
                ("split", models.JSONField()),
                ("is_open", models.BooleanField(default=True)),
            ],
        ),
        migrations.AddField(
            model_name="drop",
            name="box",
            field=models.CharField(
                choices=[("collection", "collection box"), ("jackpot", "jackpot box")],
                default="collection",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="drop",
            name="box_number",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="drop",
            name="is_withdrawal",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="drop",
            name="second_counter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="followup",
            name="subject",
            field=models.CharField(blank=True, db_index=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="slip",
            name="unpaid",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="visit",
            name="account",
            field=models.CharField(db_index=True, default="", max_length=40),
        ),
        migrations.AlterField(
            model_name="drop",
            name="at",
            field=models.DateTimeField(db_index=True),
        ),
        migrations.AlterField(
            model_name="followup",
            name="hand",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="follow_ups",
                to="tables.hand",
            ),
        ),
        migrations.CreateModel(
            name="Jackpot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entry", models.BigIntegerField(default=0)),
                ("last_entry", models.BigIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("hit", "waiting for the floor"),
                            ("proposed", "waiting for approval"),
                            ("paid", "paid"),
                            ("declined", "declined"),
                        ],
                        db_index=True,
                        default="hit",
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("terms", models.JSONField()),
                ("prize", models.BigIntegerField()),
                ("hands", models.JSONField()),
                ("shares", models.JSONField()),
                ("proposed_at", models.DateTimeField(null=True)),
                ("decided_at", models.DateTimeField(null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fund",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="floor.fund",
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="jackpots",
                        to="tables.hand",
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="tables.table"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        never_deleted("floor_fund"),
        never_deleted("floor_jackpot"),
        # SQLite has rebuilt these tables, without their triggers.
        append_only("floor_drop"),
        never_deleted("floor_followup"),
        never_deleted("floor_slip"),
        never_deleted("floor_visit"),
    ]
