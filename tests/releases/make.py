"""`python -m tests.releases.make` writes this release's folder. Never remake a released one."""

import gzip
import json
import os
import tempfile
from importlib import metadata
from pathlib import Path

import django

KEY = "the-demo-room-has-this-key-and-no-real-room-may"


def main():
    release = ".".join(metadata.version("floorcall").split(".")[:2])
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "REDIS_URL", "FLOORCALL_CLOSES"):
            os.environ.pop(name, None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="floor.settings",
            FLOORCALL_DATA=data,
            FLOORCALL_HOSTS="*",
            FLOORCALL_SECRET_KEY=KEY,
            FLOORCALL_TIME_ZONE="America/Los_Angeles",
        )
        django.setup()
        fill()
        keep(Path(data), Path(__file__).parent / release)


def fill():
    from django.apps import apps
    from django.core.management import call_command
    from django.utils import timezone

    from floor import table_commands
    from floor.jobs import long_jobs
    from tests.releases.room import Room
    from tests.room.conftest import Clock

    clock = Clock()
    timezone.now = lambda: clock.now
    table_commands.wake_auditor = long_jobs.wake_reporter = lambda *_: None
    call_command("migrate", verbosity=0)
    Room(clock).play()
    ours = [model for model in apps.get_models() if model._meta.app_label in ("floor", "tables")]
    empty = [model.__name__ for model in ours if not model.objects.exists()]
    assert not empty, f"tests/releases/room.py must give rows to {empty}"


def keep(data, folder):
    from django.db import connection

    from floor.backups.dump import write_backup
    from tests.releases.opening import facts

    folder.mkdir(exist_ok=True)
    (folder / "facts.json").write_text(json.dumps(facts(), indent=1) + "\n")
    (folder / "backup.zip").unlink(missing_ok=True)
    write_backup(folder / "backup.zip")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy := data / "copy.sqlite3")])
    (folder / "floorcall.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
