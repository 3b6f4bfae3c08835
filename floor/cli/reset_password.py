"""`floorcall reset-password` lets somebody back in whom no manager can help."""

from pathlib import Path

from floor.cli.startup import active_person, existing_room


def run(username: str, data: Path | None) -> int:
    with existing_room(data):
        from floor.accounts import credentials

        person = active_person(username)
        print(f"The new password of {person.username} is {credentials.reset_password(person)}")
        print("Any lockout is lifted, and any second factor is off. Sign in, and open My account.")
    return 0
