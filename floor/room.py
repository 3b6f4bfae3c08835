"""What the manager sets for the whole room."""

from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor import journal
from floor.models import Person, Room
from tables.transactions import atomically, take_turn


def change(*, by: Person, **settings: Any) -> Room:
    """None leaves a setting as it is."""
    if (zone := settings.get("time_zone")) and zone not in available_timezones():
        raise Unreadable(gettext("Is not a time zone, such as America/Los_Angeles"), "time_zone")

    def write() -> Room:
        take_turn("the room's settings")
        room = Room.current()
        changes = {k: new for k, new in settings.items() if new not in (None, getattr(room, k))}
        if changes:
            room.pk, room.by = None, by
            for name, value in changes.items():
                setattr(room, name, value)
            room.save()
            journal.write("room_changed", by, **changes)
        return room

    return atomically(write)
