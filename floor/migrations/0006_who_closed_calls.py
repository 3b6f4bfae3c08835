"""Copies who closed each earlier call from the entry that closed it."""

import json
from contextlib import suppress

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def copy_who_closed(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    calls = apps.get_model("floor", "Call").objects
    people = set(apps.get_model("floor", "Person").objects.values_list("pk", flat=True))
    entries = apps.get_model("tables", "Entry").objects
    last = entries.filter(table=OuterRef("table"), number=OuterRef("last_entry")).values("text")
    closed = calls.exclude(closed_at=None).annotate(text=Subquery(last))
    for call, text in closed.values_list("pk", "text"):
        with suppress(LookupError, TypeError, ValueError):  # `verify` reports an altered entry
            if (person := json.loads(text)["by"]) in people:
                calls.filter(pk=call).update(closed_by=person)


class Migration(migrations.Migration):
    dependencies = [("floor", "0005_calls_and_lists")]

    operations = [migrations.RunPython(copy_who_closed)]
