"""`floorcall migrate` brings the database up to date, and prints how to get into a new room."""

import os
from pathlib import Path

from django.core.management import call_command

from floor import data_folder
from floor.cli import CommandError
from floor.cli.startup import django_running, set_environment
from tables.db.raw_sql import without_timeouts


def run(demo: bool, data: Path | None) -> int:
    set_environment(data)
    if not (os.environ.get("DATABASE_URL") and data_folder.has_secret_key()):
        try:
            data_folder.prepare()
        except OSError as error:
            folder = data_folder.data_folder()
            raise CommandError(f"cannot keep data in {folder}: {error.strerror}") from None
    os.umask(0o077)
    with django_running(), without_timeouts():
        call_command("migrate", verbosity=0, skip_checks=True)
        print("The database is up to date.", *startup_messages("ADDRESS", demo=demo), sep="\n")
    return 0


def startup_messages(address: str, *, demo: bool) -> list[str]:
    """Load the demo if asked, and return the lines to print: demo accounts or the setup link."""
    return [*(_load_demo(address) if demo else ()), *_first_manager_message(address)]


def _load_demo(address: str) -> list[str]:
    """Fill an empty database with the demo, and return the lines that list its accounts."""
    from floor.demo.populate import fill_empty_room

    demo = fill_empty_room()
    if demo is None:
        return [
            "",
            "The database is not empty, so the demo added nothing.",
            "For a new token, run: floorcall token USER",
        ]
    row = "  {:<9} {:<6} {:<5} {:<15} {}".format
    return [
        "",
        "Demo accounts. Their secrets are shown only now.",
        row("user", "badge", "PIN", "password", "token"),
        *(row(*account) for account in demo.accounts),
        "",
        "This link opens a tablet with a dealer signed in. It works for 24 hours.",
        f"  {address}{demo.tablet}",
    ]


def _first_manager_message(address: str) -> list[str]:
    from floor.accounts import staff

    if staff.has_a_manager():
        return []
    return [
        "",
        "Open this link to create the room's first manager. It works once, within 24 hours.",
        f"  {address}/setup/{staff.invitation()}",
    ]
