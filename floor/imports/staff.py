"""Staff from a file. A preview makes the same changes and takes them back, so the two agree."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction

from dealing.fields import Unreadable
from floor import journal
from floor.accounts import staff
from floor.imports.outcome import Imported, RowChange, summarize
from floor.imports.parsed_file import ParsedFile, Row
from floor.imports.staff_columns import STAFF
from floor.models import Person, Role
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry

_HASHING_THREADS = 2
_FIELDS = ("name", "roles", "badge", "licence_expires", "games", "language")


def import_staff(data: bytes, *, by: Person | None, preview: bool) -> Imported:
    listing = ParsedFile(data, STAFF)
    listing.refuse_repeats("username")
    listing.refuse_repeats("badge")
    # Without PINs the work is the same, so a bad file is refused before the slow hashing.
    if any("pin" in row.details for row in listing.rows):
        _write(listing, {}, by, preview=True)
    pins = _hash_new_pins(listing.rows, preview=preview)
    steps = _write(listing, pins, by, preview=preview)
    return summarize(listing, steps, preview=preview)


def _hash_new_pins(rows: list[Row], *, preview: bool) -> dict[str, str]:
    """Hashes by username. They are slow on purpose, so none is made under the write lock."""
    held = dict(Person.objects.exclude(pin="").values_list("username", "pin"))
    given = {row.details["username"]: row.details["pin"] for row in rows if "pin" in row.details}

    def hashed(username: str) -> str | None:
        if username in held and check_password(given[username], held[username]):
            return None
        return "" if preview else make_password(given[username])

    with ThreadPoolExecutor(_HASHING_THREADS) as pool:
        made = zip(given, pool.map(hashed, given), strict=True)
        return {username: pin for username, pin in made if pin is not None}


@atomic_with_retry
def _write(
    listing: ParsedFile, pins: dict[str, str], by: Person | None, *, preview: bool
) -> list[RowChange]:
    advisory_lock(Lock.STAFF)
    people = {person.username: person for person in Person.objects.all()}
    rows = [row for row in listing.rows if "username" in row.details]
    steps = [_row_change(row, people.get(row.details["username"]), pins) for row in rows]
    for step in steps:
        if step.before and "badge" in step.changes:  # so that two people can swap
            Person.objects.filter(username=step.who).update(badge=None)
    for step in sorted(
        steps, key=_is_not_a_manager
    ):  # a successor comes before the last one leaves
        if step.row.is_sound and step.changes:
            try:
                _save_person(step, people.get(step.who), by)
            except Unreadable as error:
                listing.fault(step.row, error.field, error.problem)
    listing.faults.check()
    transaction.set_rollback(preview)
    return steps


def _row_change(row: Row, person: Person | None, pins: dict[str, str]) -> RowChange:
    username = row.details["username"]
    given = {name: value for name, value in row.details.items() if name not in ("username", "pin")}
    before: dict[str, Any] | None = None
    if person:
        before = {name: getattr(person, name) for name in _FIELDS} | {"active": person.is_active}
        given = {name: value for name, value in given.items() if value != before[name]}
    return RowChange(
        row, username, before, given | ({"pin": pins[username]} if username in pins else {})
    )


def _is_not_a_manager(step: RowChange) -> bool:
    after = (step.before or {}) | step.changes
    return not (Role.MANAGER in after.get("roles", ()) and after.get("active", True))


def _save_person(step: RowChange, person: Person | None, by: Person | None) -> None:
    details = {name: value for name, value in step.changes.items() if name != "pin"}
    if person is None:
        person = staff.add_person(username=step.who, by=by, **details)
    else:
        staff.change_person(person, by=by, **details)
    if "pin" in step.changes:
        Person.objects.filter(pk=person.pk).update(pin=step.changes["pin"])
        journal.write("person_changed", by, person=person.pk, username=person.username, pin="set")
