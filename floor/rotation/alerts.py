"""Warnings about the rotation: late pushes, tables with no dealer, and expired licenses.

Every floor console polls for these, so they are computed from a few small queries.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext
from msgspec import Struct

from dealing.phrases import Phrase
from floor.models import Down, String, Timecard
from floor.periods import today
from tables.models import Table

GRACE = timedelta(minutes=5)
"""A push may be this late before it raises an alert."""


class Alert(Struct):
    """A warning about the rotation, with the table or the dealer that it concerns."""

    code: Literal["overdue_push", "uncovered_table", "lapsed_licence"]
    detail: str
    table: int | None = None
    username: str | None = None


def alerts() -> list[Alert]:
    """Return the current warnings, in the active language."""
    return [*_table_alerts(), *_license_alerts()]


def _table_alerts() -> Iterator[Alert]:
    now = timezone.now()
    strings = String.objects.values_list("stops", "minutes")
    down_lengths = {
        stop: timedelta(minutes=minutes) for stops, minutes in strings for stop in stops
    }
    running = Down.objects.filter(ended_at=None, person__is_active=True)
    downs = {row[0]: row for row in running.values_list("table", "began_at", "person__username")}
    for pk, name in Table.objects.real().filter(is_open=True).values_list("pk", "name"):
        if pk not in downs:
            message = Phrase("{table} has no dealer.", table=name)
            yield Alert("uncovered_table", message.render(gettext), pk)
            continue
        _, began_at, dealer = downs[pk]
        if pk in down_lengths and (late := now - began_at - down_lengths[pk]) > GRACE:
            minutes = late // timedelta(minutes=1)
            message = Phrase(
                "The push at {table} is {minutes} min late.", table=name, minutes=minutes
            )
            yield Alert("overdue_push", message.render(gettext), pk, dealer)


def _license_alerts() -> Iterator[Alert]:
    lapsed = Timecard.objects.filter(
        out_at=None, person__is_active=True, person__licence_expires__lt=today()
    )
    for dealer in (timecard.person for timecard in lapsed.select_related("person").order_by("pk")):
        message = Phrase(
            "{name}'s license lapsed after {day}.", name=dealer.name, day=dealer.licence_expires
        )
        yield Alert("lapsed_licence", message.render(gettext), None, dealer.username)
