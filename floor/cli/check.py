"""`floorcall check`: Django's own checks."""

from pathlib import Path

from django.core import management

from floor.cli import CommandError
from floor.cli.startup import choose, django_running


def run(deploy: bool, data: Path | None) -> int:
    choose(data)
    with django_running():
        try:
            management.call_command("check", deploy=deploy, fail_level="WARNING")
        except management.CommandError as error:
            raise CommandError(str(error)) from None
    return 0
