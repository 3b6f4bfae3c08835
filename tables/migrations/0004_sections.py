"""Adds each table's section."""

from django.db import migrations, models

from tables.triggers import never_deleted


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_postings_of_history")]

    operations = [
        migrations.AddField(
            "table", "section", models.CharField(blank=True, default="", max_length=80)
        ),
        never_deleted("tables_table"),
    ]
