"""Names each earlier visit's account after its stay, as the ledger does."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def name_accounts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("floor", "Visit").objects.update(account=F("stay"))


class Migration(migrations.Migration):
    dependencies = [("floor", "0002_ledger")]

    operations = [migrations.RunPython(name_accounts)]
