"""`floorcall check` runs Django's system checks."""

from pathlib import Path

from django.core import management

from floor.cli import CommandError
from floor.cli.startup import django_running, set_environment


def run(deploy: bool, data: Path | None) -> int:
    set_environment(data)
    with django_running():
        try:
            management.call_command("check", deploy=deploy, fail_level="WARNING")
        except management.CommandError as error:
            raise CommandError(str(error)) from None
    return 0
