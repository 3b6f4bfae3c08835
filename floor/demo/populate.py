"""Fills an empty database with the demo room."""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.utils import timezone

from floor import periods
from floor.accounts import tokens
from floor.demo import layout, past, players, present, simulated_staff
from floor.demo.accounts import Account, create_accounts
from floor.demo.script import run_script
from floor.demo.writing import DEVICE
from floor.devices import tablets
from floor.models import Person, Timecard
from floor.room import room_settings
from floor.rotation import timecards
from tables.db.transactions import atomic_with_retry
from tables.models import Table

_SEED = 1


class Demo(NamedTuple):
    accounts: list[Account]
    tablet: str
    """Opening this path enrolls a tablet and signs a dealer in."""


@atomic_with_retry
def fill_empty_room() -> Demo | None:
    """Create the demo in one transaction, or return None if the room has staff or tables."""
    if Person.objects.exists() or Table.objects.exists():
        return None
    accounts = create_accounts()
    manager = Person.objects.get(username="manager1")
    run_script()
    for timecard in Timecard.objects.all():
        timecards.clock_in_or_out(timecard.person, "out", by=manager, device=DEVICE)
    _add_rest_of_room(manager)
    enrolment = tablets.create_enrollment(
        table=Table.objects.earliest("pk"), by=manager, lifetime=tokens.LIFETIME, reusable=True
    )
    code, dealer = tablets.code_of(enrolment), accounts[3]
    return Demo(accounts, f"/tablet#code={code}&badge={dealer.badge}&pin={dealer.pin}")


def _add_rest_of_room(manager: Person) -> None:
    room = room_settings.change(name="Demo card room", by=manager)
    staff, random = simulated_staff.create(), Random(_SEED)
    today = periods.day_of(timezone.now(), room)
    first_day = periods.gaming_day(today - timedelta(days=past.DAYS), room)
    ids = dict(enumerate(Table.objects.order_by("pk").values_list("pk", flat=True), start=1))
    ids |= layout.add_tables(by=manager, at=first_day.since)
    players.add_directory(manager)
    past.write_past(today, ids, staff, random)
    present.write_present(ids, staff, manager, random)
