"""Saving a string, which is a loop of tables and breaks that dealers rotate through."""

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor import journal
from floor.models import Person, String
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.models import Table


def save(string: String, *, by: Person) -> String:
    """Validate and save a string.

    Its name must be unique, and a table can be in only one string.
    """
    tables = [stop for stop in string.stops if stop is not None]

    @atomic_with_retry
    def write() -> String:
        advisory_lock(Lock.STRINGS)
        others = String.objects.exclude(pk=string.pk or 0)
        if others.filter(name__iexact=string.name).exists():
            raise Unreadable(gettext("Another string has this name"), "name")
        real = set(Table.objects.real().values_list("pk", flat=True))
        if len(real.intersection(tables)) < len(tables) or (string.stops and not tables):
            raise Unreadable(gettext("Name tables of this room, each of them once"), "stops")
        for other in others:
            if set(tables).intersection(other.stops):
                problem = gettext("One of these tables is in the string %(name)s")
                raise Unreadable(problem % {"name": other.name}, "stops")
        string.save()
        journal.write(
            "string_set",
            by,
            string=string.pk,
            name=string.name,
            stops=string.stops,
            minutes=string.minutes,
        )
        return string

    return write()
