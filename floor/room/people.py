"""Changes a member of staff, and takes them off any work that they may no longer do."""

from typing import Any

from floor import table_commands
from floor.accounts import staff
from floor.desk import calls, routing
from floor.models import Call, Person
from floor.rotation import timecards
from tables.db.transactions import atomic_with_retry


def change(person: Person, *, by: Person | None, **details: Any) -> Person:
    """Change a person's `details`, which are those of `staff.change_person`."""
    could_work = person.is_active, person.roles
    staff.change_person(person, by=by, **details)
    if (person.is_active, person.roles) != could_work:
        _take_off_work(person, by)
    return person


@atomic_with_retry
def _take_off_work(person: Person, by: Person | None) -> None:
    theirs = Call.objects.filter(claimed_by=person, status__in=Call.WAITING).order_by("table")
    for call in theirs:
        if not person.is_active or routing.objection(person, call):
            with table_commands.writers_for(table_commands.SYSTEM, call.table_id) as (writer,):
                calls.release(writer, call.pk)
    if not person.is_a_dealer:
        timecards.clock_out(person, by=by, device=table_commands.SYSTEM.device)
