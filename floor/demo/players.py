"""Makes up the demo's players, what they are called, and who wins their hands."""

from collections.abc import Collection, Iterator
from itertools import chain, count, cycle, islice
from random import Random

from dealing.commands import NextHand
from floor.models import Person, Player, Visit
from floor.players import directory
from floor.seating import order

_CARD_HOLDERS = 5
_FIRST_LETTERS, _LAST_LETTERS = "JMADRTCLEK", "RGLHMNVBW"
"""Their lengths share no factor, so cycling through both gives every pair once."""


def add_directory(by: Person) -> None:
    """Add some card holders, and one excluded player."""
    for number in range(1, _CARD_HOLDERS + 1):
        directory.save(Player(), by=by, name=f"Demo member {number}", number=f"{1000 + number:05}")
    exclusion = {"excluded": True, "why_excluded": "Asked to be excluded"}
    directory.save(Player(), by=by, name="Demo excluded", number="00999", **exclusion)


def unused_names() -> Iterator[str]:
    """Return the names that no seated or waiting player has now, lowest number first."""
    return _unused(f"Demo player {number}" for number in count(1))


def unused_initials() -> Iterator[str]:
    """Return unused initials, as a host lists a walk-in, and then the other unused names."""
    pairs = map("".join, zip(cycle(_FIRST_LETTERS), cycle(_LAST_LETTERS), strict=False))
    initials = islice(pairs, len(_FIRST_LETTERS) * len(_LAST_LETTERS))
    return chain(_unused(initials), unused_names())


def _unused(names: Iterator[str]) -> Iterator[str]:
    seated = Visit.objects.filter(ended_at=None).values_list("name", flat=True)
    used = {*seated, *order.active_waits().values_list("name", flat=True)}
    return (name for name in names if name not in used)


def one_touch_hand(seats: Collection[int], random: Random) -> NextHand:
    return NextHand(winner=random.choice(sorted(seats)))
