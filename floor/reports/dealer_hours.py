"""Totals each dealer's downs and hours within a period."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from floor.accounts import staff
from floor.models import Down, Timecard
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
