"""Each dealer's downs and hours within a period."""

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
    """A down counts in the period in which it began, and its minutes where they fell."""

    name: str = ""
    downs: int = 0
    minutes_dealing: float = 0
    minutes_clocked: float = 0


def hours_by_dealer(period: Period) -> dict[int, Work]:
    found, end = defaultdict[int, Work](Work), min(period.until, timezone.now())

    def minutes(since: datetime, until: datetime | None) -> float:
        within = min(until or end, end) - max(since, period.since)
        return max(0, within / timedelta(minutes=1))

    downs = Down.objects.filter(Q(ended_at=None) | Q(ended_at__gt=period.since))
    downs = downs.filter(table=period.table) if period.table else downs
    for down in in_batches(downs.filter(began_at__lt=period.until)):
        found[down.person_id].downs += down.began_at >= period.since
        found[down.person_id].minutes_dealing += minutes(down.began_at, down.ended_at)
    cards = Timecard.objects.filter(Q(out_at=None) | Q(out_at__gt=period.since))
    cards = cards.filter(person__in=list(found)) if period.table else cards
    for card in in_batches(cards.filter(in_at__lt=period.until)):
        found[card.person_id].minutes_clocked += minutes(card.in_at, card.out_at)
    for pk, person in staff.people(found).items():
        one = found[pk]
        one.name = person.name_and_username
        one.minutes_dealing, one.minutes_clocked = map(
            round, (one.minutes_dealing, one.minutes_clocked)
        )
    return dict(sorted(found.items(), key=lambda pair: pair[1].name))
