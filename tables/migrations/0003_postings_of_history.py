"""Gives the entries that a room already has their postings. It changes no entry."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from tables.entries import parse_entry
from tables.ledger.rebuilding import Rebuild
from tables.ledger.saving import save_transfers

_BATCH_SIZE = 2000


def post_every_table(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for table in list(apps.get_model("tables", "Table").objects.values_list("pk", flat=True)):
        _post_table(apps, table)


def _post_table(apps: Apps, table: int) -> None:
    entries = apps.get_model("tables", "Entry").objects.filter(table=table).order_by("number")
    rebuild, last = Rebuild(), 0
    while batch := list(
        entries.filter(number__gt=last).values_list("number", "text")[:_BATCH_SIZE]
    ):
        transfers = []
        try:
            for _, text in batch:
                transfers += rebuild.apply(parse_entry(text))
        except (LookupError, TypeError, ValueError):
            return  # an altered history must not block the upgrade, and `verify` reports it
        finally:
            save_transfers(table, transfers, apps)
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_ledger")]

    operations = [migrations.RunPython(post_every_table)]
