"""Makes up what the demo's players are called, and who wins their hands."""

from collections.abc import Collection, Iterator
from itertools import count
from random import Random

from dealing.commands import NextHand
from floor.models import Visit
from floor.seating import order


def unused_names() -> Iterator[str]:
    """Return the names that no seated or waiting player has now, lowest number first."""
    seated = Visit.objects.filter(ended_at=None).values_list("name", flat=True)
    used = {*seated, *order.active_waits().values_list("name", flat=True)}
    return (name for number in count(1) if (name := f"Demo player {number}") not in used)


def one_touch_hand(seats: Collection[int], random: Random) -> NextHand:
    return NextHand(winner=random.choice(sorted(seats)))
