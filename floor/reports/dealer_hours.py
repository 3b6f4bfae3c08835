"""Totals each dealer's downs and hours within a period, and finds those dealt with no license."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from floor.accounts import staff
from floor.models import Down, Room, Timecard
from floor.periods import Period
from tables.db.batches import in_batches


class Work(Struct):
    """One dealer's downs and minutes in a period.

    A down counts in the period in which it began, and its minutes count in the period in which they
    fell.
    """

    name: str = ""
    downs: int = 0
    minutes_dealing: float = 0
    minutes_clocked: float = 0
    tournament_downs: int = 0
    """These are among `downs`."""


class UnlicensedDown(Struct):
    """A down that went on after the last day of its dealer's license."""

    dealer: str
    licence_expires: date
    table: str
    began_at: datetime


def hours_by_dealer(period: Period) -> dict[int, Work]:
    """Return each dealer's totals, keyed by person id and sorted by name."""
    by_dealer = defaultdict[int, Work](Work)
    end = min(period.until, timezone.now())

    def minutes(since: datetime, until: datetime | None) -> float:
        within = min(until or end, end) - max(since, period.since)
        return max(0, within / timedelta(minutes=1))

    downs = Down.objects.filter(Q(ended_at=None) | Q(ended_at__gt=period.since))
    downs = downs.filter(table=period.table) if period.table else downs
    for down in in_batches(downs.filter(began_at__lt=period.until)):
        if down.began_at >= period.since:
            by_dealer[down.person_id].downs += 1
            by_dealer[down.person_id].tournament_downs += down.tournament
        by_dealer[down.person_id].minutes_dealing += minutes(down.began_at, down.ended_at)
    timecards = Timecard.objects.filter(Q(out_at=None) | Q(out_at__gt=period.since))
    timecards = timecards.filter(person__in=list(by_dealer)) if period.table else timecards
    for timecard in in_batches(timecards.filter(in_at__lt=period.until)):
        by_dealer[timecard.person_id].minutes_clocked += minutes(timecard.in_at, timecard.out_at)
    for pk, person in staff.people_by_id(by_dealer).items():
        totals = by_dealer[pk]
        totals.name = person.name_and_username
        totals.minutes_dealing = round(totals.minutes_dealing)
        totals.minutes_clocked = round(totals.minutes_clocked)
    return dict(sorted(by_dealer.items(), key=lambda pair: pair[1].name))


def unlicensed_downs(period: Period) -> list[UnlicensedDown]:
    """Return the period's downs whose dealer's license had lapsed, as it stood then or stands now.

    So a renewal hides no down, and neither does a date that was entered late.
    """
    zone, end = Room.current().zone, min(period.until, timezone.now())
    last_day = end.astimezone(zone).date()
    downs = Down.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=period.since),
        Q(licence_expires__lt=last_day) | Q(person__licence_expires__lt=last_day),
        began_at__lt=period.until,
        table__reconstructs=None,
    )
    found = []
    downs = downs.filter(table=period.table) if period.table else downs
    for down in downs.select_related("person", "table").defer("table__present").order_by("pk"):
        expires = min(filter(None, (down.licence_expires, down.person.licence_expires)))
        if expires < min(down.ended_at or end, end).astimezone(zone).date():
            name = down.person.name_and_username
            found.append(UnlicensedDown(name, expires, down.table.name, down.began_at))
    return found
