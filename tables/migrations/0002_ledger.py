import django.db.models.deletion
from django.db import migrations, models

from tables.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entry", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.hand",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("holder", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField()),
                ("amount", models.BigIntegerField()),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="postings",
                        to="tables.line",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FundDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fund", models.CharField(max_length=40)),
                ("day", models.DateField()),
                ("amount", models.BigIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "day", "fund"), name="one_sum_a_day")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["table", "id"], name="lines_by_table"),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["kind", "at"], name="postings_by_time"),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["holder", "kind"], name="postings_by_account"),
        ),
        append_only("tables_line"),
        append_only("tables_posting"),
    ]
