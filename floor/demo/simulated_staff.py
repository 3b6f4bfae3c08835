"""Creates and finds the staff whom the demo plays itself. Nobody can sign in as one of them."""

from typing import NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet

from floor.accounts import staff
from floor.models import Person, Role

_PREFIX = "demo."
_FIRST_NUMBER = 11  # the printed accounts have the low numbers
_DEALERS = 36


class SimulatedStaff(NamedTuple):
    dealers: list[Person]
    floorperson: Person
    counters: list[Person]


def create() -> SimulatedStaff:
    dealers, (floorperson,) = _add(Role.DEALER, _DEALERS), _add(Role.FLOOR, 1)
    return SimulatedStaff(dealers, floorperson, _add(Role.CAGE, 2))


def with_role(role: Role) -> QuerySet[Person]:
    """Return the simulated staff in a role. One who is given a password or a PIN is left out."""
    return Person.objects.filter(
        username__startswith=f"{_PREFIX}{role}",
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
        pin="",
        is_active=True,
    )


def _add(role: Role, count: int) -> list[Person]:
    return [
        staff.add_person(username=f"{_PREFIX}{role}{n}", name=f"Demo {role} {n}", roles=[role])
        for n in range(_FIRST_NUMBER, _FIRST_NUMBER + count)
    ]
