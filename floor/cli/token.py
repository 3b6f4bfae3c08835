"""`floorcall token` prints a new bearer token for a member of staff."""

from datetime import timedelta
from pathlib import Path

from floor.cli import CommandError
from floor.cli.startup import existing_room


def run(username: str, hours: int | None, data: Path | None) -> int:
    with existing_room(data):
        from floor.accounts import tokens
        from floor.models import Person

        person = Person.objects.filter(username=username.lower()).first()
        if person is None:
            raise CommandError(f"nobody on the staff has the username {username!r}")
        if not person.is_active:
            raise CommandError(f"{username} is deactivated")
        print(tokens.issue(person, timedelta(hours=hours) if hours else tokens.LIFETIME))
    return 0
