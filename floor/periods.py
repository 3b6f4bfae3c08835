"""Gaming days and shifts. They follow the room's wall clock, so a day can last 23 or 25 hours."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.models import Room
from tables.models import Hand, Table

MAX_LENGTH = timedelta(days=367)
_YEARS = range(2000, 3000)


class Period(NamedTuple):
    """From `since` up to `until`, at one table or all. A hand belongs to the period it began in."""

    since: datetime
    until: datetime
    title: str
    table: int | None = None

    def of(self, moment: str, table: str = "table") -> dict[str, object]:
        """A filter for rows, by the names of their time and their table."""
        span: dict[str, object] = {f"{moment}__gte": self.since, f"{moment}__lt": self.until}
        span[f"{table}__reconstructs"] = None  # a hand from video has been counted as its summary
        return span if self.table is None else span | {table: self.table}

    def hands(self) -> QuerySet[Hand]:
        return Hand.objects.filter(**self.of("started_at"))


def day_of(moment: datetime, room: Room) -> date:
    day = moment.astimezone(room.zone).date()
    return day if moment >= _hours_into_day(day, 0, room) else day - timedelta(days=1)


def gaming_day(day: date, room: Room, last: date | None = None) -> Period:
    last = last or day
    title = f"Gaming day {day}" if last == day else f"Gaming days {day} to {last}"
    return Period(_hours_into_day(day, 0, room), _hours_into_day(last, 24, room), title)


def shift(day: date, number: int, room: Room) -> Period:
    if not 1 <= number <= room.shifts:
        raise Unreadable(gettext("Must be from 1 to %(most)s") % {"most": room.shifts}, "shift")
    hours = 24 // room.shifts
    since, until = (_hours_into_day(day, hours * part, room) for part in (number - 1, number))
    return Period(since, until, f"Shift {number} of gaming day {day}")


def from_parameters(
    *,
    day: date | None = None,
    last_day: date | None = None,
    shift_number: int | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    table: int | None = None,
) -> Period:
    """A shift, one gaming day or several, or any span. With nothing given, today."""
    room = Room.current()
    for field, one in {"day": day, "last_day": last_day, "since": since, "until": until}.items():
        if one and one.year not in _YEARS:
            raise Unreadable(gettext("Is not a date that a room could have"), field)
    if table is not None and not Table.objects.filter(pk=table).exists():
        raise Unreadable(gettext("Is not a table of this room"), "table")
    if since or until:
        if not (since and until) or day or last_day or shift_number is not None:
            raise Unreadable(gettext("Give both since and until, or else a day"), "since")
        since, until = (_to_utc(moment, room) for moment in (since, until))
        ends = (f"{moment.astimezone(room.zone):%Y-%m-%d %H:%M %Z}" for moment in (since, until))
        period = Period(since, until, " to ".join(ends))
    elif shift_number is None:
        period = gaming_day(day or day_of(timezone.now(), room), room, last_day)
    elif last_day not in (None, day):
        raise Unreadable(gettext("A shift is part of one day"), "last_day")
    else:
        period = shift(day or day_of(timezone.now(), room), shift_number, room)
    if not timedelta() < period.until - period.since <= MAX_LENGTH:
        problem = gettext("A period ends after it begins, and lasts a year at most")
        raise Unreadable(problem, "until" if until else "last_day")
    return period._replace(table=table, title=f"{period.title}, table {table}") if table else period


def _hours_into_day(day: date, hours: int, room: Room) -> datetime:
    """In UTC, where subtraction counts real hours. An hour that comes twice is its first."""
    wall = datetime.combine(day, time(room.day_begins)) + timedelta(hours=hours)
    return _to_utc(wall, room)


def _to_utc(moment: datetime, room: Room) -> datetime:
    return (moment if moment.tzinfo else moment.replace(tzinfo=room.zone)).astimezone(UTC)
