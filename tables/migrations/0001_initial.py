import django.db.models.deletion
from django.db import migrations, models

from tables.triggers import append_only, never_deleted


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("game", models.CharField(max_length=40)),
                ("recording", models.CharField(max_length=10)),
                ("is_open", models.BooleanField(default=True)),
                ("rule_set", models.BigIntegerField(null=True)),
                ("reconstructs", models.BigIntegerField(db_index=True, null=True)),
                ("dealer", models.BigIntegerField(null=True, unique=True)),
                ("seq", models.BigIntegerField(default=0)),
                ("last_entry", models.BigIntegerField(default=0)),
                ("last_hash", models.CharField(max_length=64)),
                ("present", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=255)),
                ("fingerprint", models.CharField(max_length=64)),
                ("outcome", models.JSONField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("scope", "key"), name="one_receipt_a_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField(db_index=True)),
                ("status", models.CharField(default="running", max_length=10)),
                ("game", models.CharField(max_length=40)),
                ("recording", models.CharField(max_length=20)),
                ("started_at", models.DateTimeField(db_index=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("first_entry", models.BigIntegerField(default=0)),
                ("last_entry", models.BigIntegerField(default=0)),
                ("ending_entry", models.BigIntegerField(default=0)),
                ("result", models.JSONField(null=True)),
                ("held", models.BigIntegerField(db_index=True, default=0)),
                ("due", models.BigIntegerField(default=0)),
                ("waived", models.BigIntegerField(default=0)),
                ("time_due", models.BigIntegerField(default=0)),
                ("promo", models.BigIntegerField(default=0)),
                ("house", models.BigIntegerField(default=0)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("seq", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("text", models.TextField()),
                ("hash", models.CharField(max_length=64)),
                (
                    "hand",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tables.hand",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HandDealer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("person", models.BigIntegerField()),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="dealers",
                        to="tables.hand",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["person", "hand"], name="hands_by_dealer")],
                "constraints": [
                    models.UniqueConstraint(fields=("hand", "person"), name="dealt_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="HandSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.SmallIntegerField()),
                ("stay", models.CharField(db_index=True, max_length=40)),
                ("player", models.CharField(blank=True, max_length=80)),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.hand",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "indexes": [models.Index(fields=["player", "hand"], name="hands_by_player")],
            },
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["table", "last_entry"], name="hands_by_last_entry"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["table", "id"], name="hands_by_table"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("status", "running")),
                fields=["started_at"],
                name="running_hands",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_hand_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["table", "seq"], name="entries_by_seq"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_entry_a_number"
            ),
        ),
        append_only("tables_entry", "table_id", "number"),
        never_deleted("tables_table"),
        never_deleted("tables_hand"),
        never_deleted("tables_handdealer"),
        never_deleted("tables_handseat"),
    ]
