"""Changes the settings that a manager chooses for the whole room."""

from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor import journal, table_commands
from floor.models import Person, Room
from floor.models.room import CURRENCIES
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import Author
from tables.models import Hand, Table


def change(*, by: Person, device: str = "", **settings: Any) -> Room:
    """Save a new version of the settings, and log it. None leaves a setting as it is."""
    if (zone := settings.get("time_zone")) and zone not in available_timezones():
        raise Unreadable(gettext("Is not a time zone, such as America/Los_Angeles"), "time_zone")

    if settings.get("currency") not in (None, *CURRENCIES):
        raise Unreadable(f"Must be one of {', '.join(CURRENCIES)}", "currency")

    @atomic_with_retry
    def write() -> Room:
        advisory_lock(Lock.SETTINGS)
        room = Room.current()
        changes = {k: new for k, new in settings.items() if new not in (None, getattr(room, k))}
        symbol = CURRENCIES[changes.get("currency", room.currency)]
        if symbol != CURRENCIES[room.currency] and Hand.objects.exists():
            raise Unreadable(gettext("Hands have been played in the present currency"), "currency")
        if "cards_live" in changes:
            tables = Table.objects.real().values_list("pk", flat=True)
            with table_commands.writers_for(Author(by.pk, device), *tables) as writers:
                for writer in writers:
                    writer.change_settings(cards_forbidden=not changes["cards_live"])
        if changes:
            room.pk, room.by = None, by
            for name, value in changes.items():
                setattr(room, name, value)
            room.save()
            journal.write("room_changed", by, **changes)
        return room

    return write()
