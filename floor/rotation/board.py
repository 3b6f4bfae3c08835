"""The rotation board, which shows where each dealer is and where they go next.

It is computed from the recorded downs on each request, so it cannot drift from what happened.
"""

from datetime import datetime, timedelta
from typing import Literal

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from msgspec import Struct

from floor.models import Down, Person, String, Timecard
from floor.rotation.alerts import Alert, alerts
from tables.models import Table

DEFAULT_DOWN_LENGTH = timedelta(minutes=30)


class Place(Struct):
    """Where a dealer is and goes next.

    A dealer at a table with no `next_table` has a break next.
    """

    username: str
    name: str
    doing: Literal["dealing", "moving", "break"]
    since: datetime
    table: str | None = None
    next_table_id: int | None = None
    next_table: str | None = None
    next_at: datetime | None = None


class Board(Struct):
    """Every dealer who is clocked in, and the warnings about the rotation."""

    dealers: list[Place]
    warnings: list[Alert]


def board() -> Board:
    """Return the rotation board as it stands now."""
    return _Rotation().board()


class _Rotation:
    """A snapshot of open tables, strings, downs and timecards, from which the board is built."""

    def __init__(self) -> None:
        self.now = timezone.now()
        self.tables = {
            table.pk: table for table in Table.objects.real().filter(is_open=True).defer("present")
        }
        self.strings = {
            stop: string
            for string in String.objects.all()
            for stop in string.stops
            if stop is not None
        }
        running = Down.objects.filter(ended_at=None, person__is_active=True, table__in=self.tables)
        self.downs = {down.table_id: down for down in running.select_related("person")}
        downs_since_clock_in = Down.objects.filter(
            person=OuterRef("person"), began_at__gte=OuterRef("in_at")
        )
        timecards = Timecard.objects.filter(out_at=None, person__is_active=True).order_by("pk")
        latest = Subquery(downs_since_clock_in.order_by("-pk").values("pk")[:1])
        self.timecards = list(timecards.select_related("person").annotate(down=latest))
        self.latest_downs = Down.objects.in_bulk(
            [timecard.down for timecard in self.timecards if timecard.down]
        )

    def board(self) -> Board:
        places = {
            timecard.person: self._place(timecard, self.latest_downs.get(timecard.down))
            for timecard in self.timecards
        }
        self._assign_spare_dealers(places)
        return Board(sorted(places.values(), key=lambda place: place.name), alerts())

    def _place(self, timecard: Timecard, down: Down | None) -> Place:
        """Return the place of one dealer, given their latest down since clocking in."""
        dealer = timecard.person
        place = Place(dealer.username, dealer.name, "break", timecard.in_at)
        has_a_break, table = self._next_stop(down.table_id, dealer) if down else (True, None)
        if timecard.sent_to_id in self.tables:
            has_a_break = False
            table = timecard.sent_to_id
        if down and self.downs.get(down.table_id) == down:
            place.doing = "dealing"
            place.since = down.began_at
            place.table = self.tables[down.table_id].name
            place.next_at = self._next_push_at(down.table_id)
            self._set_next(place, None if has_a_break else table, place.next_at)
        else:
            place.since = (down and down.ended_at) or timecard.in_at
            if table:
                self._set_next(place, table, self._next_push_at(table) if has_a_break else self.now)
                place.doing = "break" if has_a_break else "moving"
        return place

    def _next_stop(self, table: int, dealer: Person) -> tuple[bool, int | None]:
        """Return whether a break comes next, and the string's next open table for this dealer."""
        stops = self.strings[table].stops if table in self.strings else [table]
        position = stops.index(table)
        has_a_break = False
        for stop in stops[position + 1 :] + stops[:position]:
            has_a_break |= stop is None
            if stop in self.tables and dealer.may_deal(self.tables[stop].game):
                return has_a_break, stop
        return True, None

    def _assign_spare_dealers(self, places: dict[Person, Place]) -> None:
        """Send dealers with no next table to the tables with no relief, most urgent first."""
        covered = set()
        for place in sorted(places.values(), key=lambda p: (p.doing == "break", p.since)):
            table = place.next_table_id
            if place.doing == "break" and table in covered:
                self._set_next(place, None, None)
            # A dealer who is still dealing cannot cover a table that has no dealer.
            elif table in self.downs or place.doing != "dealing":
                covered.add(table)
        for dealer, place in sorted(places.items(), key=lambda pair: pair[1].since):
            if place.doing == "break" and place.next_table_id is None:
                uncovered = [
                    pk
                    for pk in self.tables
                    if pk not in covered and dealer.may_deal(self.tables[pk].game)
                ]
                table = min(uncovered, key=self._urgency, default=None)
                covered.add(table)
                self._set_next(place, table, self._next_push_at(table) if table else None)

    def _urgency(self, table: int) -> tuple[bool, datetime]:
        """Return a sort key that puts tables with no dealer first, and then the earliest push."""
        return table in self.downs, self._next_push_at(table)

    def _set_next(self, place: Place, table: int | None, at: datetime | None) -> None:
        place.next_table_id = table
        place.next_at = at
        place.next_table = self.tables[table].name if table else None

    def _next_push_at(self, table: int) -> datetime:
        """Return when the table needs its next dealer, which is now if it has none."""
        if table not in self.downs:
            return self.now
        string = self.strings.get(table)
        return self.downs[table].began_at + (
            timedelta(minutes=string.minutes) if string else DEFAULT_DOWN_LENGTH
        )
