"""`floorcall token` prints a new bearer token for a member of staff."""

from datetime import timedelta
from pathlib import Path

from floor.cli.startup import active_person, existing_room


def run(username: str, hours: int | None, data: Path | None) -> int:
    with existing_room(data):
        from floor.accounts import tokens

        person = active_person(username)
        print(tokens.issue(person, timedelta(hours=hours) if hours else tokens.LIFETIME))
    return 0
