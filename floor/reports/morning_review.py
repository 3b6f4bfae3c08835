"""Computes a gaming day's figures for the manager's morning review. Money is in cents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import median
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from floor.cage import boxes
from floor.cage.boxes import COUNT_LINES, Box
from floor.models import Down, Visit, Wait
from floor.periods import Period
from floor.reports.game_history import GameHistory
from tables.ledger.accounts import BOX
from tables.models import Posting

_HOUR = timedelta(hours=1)


class Waits(NamedTuple):
    """The names put on a list, and what became of them. The minutes are of those who got a seat."""

    listed: int
    seated: int
    gave_up: int
    median_minutes: int | None
    longest_minutes: int | None


class Review(NamedTuple):
    """One day's figures. Those that are by game are keyed by the room's name for the game."""

    drop: Counter[str]
    table_hours: dict[str, float]
    head_count: dict[datetime, int]
    """This is how many were seated at half past each hour, keyed by the start of that hour."""
    waits: dict[str, Waits]
    all_waits: Waits
    boxes: list[Box]

    @property
    def boxes_off(self) -> list[Box]:
        return [box for box in self.boxes if box.over]

    @property
    def boxes_not_counted(self) -> int:
        return sum(box.counted is None for box in self.boxes)


def review(day: Period, games: GameHistory) -> Review:
    listed = Wait.objects.filter(joined_at__gte=day.since, joined_at__lt=day.until)
    waits = list(listed.filter(kind=Wait.Kind.NEW))
    by_game = {
        games.names[rule_set]: _waits([wait for wait in waits if wait.rule_set_id == rule_set])
        for rule_set in {wait.rule_set_id for wait in waits}
    }
    hours = _table_hours(day, games)
    return Review(
        _drop(day, games), hours, _head_count(day), by_game, _waits(waits), boxes.in_period(day)
    )


def _drop(day: Period, games: GameHistory) -> Counter[str]:
    """Sum what went into the collection boxes."""
    postings = Posting.objects.filter(kind=BOX, at__gte=day.since, at__lt=day.until)
    drop = Counter[str]()
    for table, at, amount in postings.exclude(line__kind__in=COUNT_LINES).values_list(
        "holder", "at", "amount"
    ):
        drop[games.at(int(table), at)] += amount
    return drop


def _table_hours(day: Period, games: GameHistory) -> dict[str, float]:
    """Sum the hours in which a table had a dealer."""
    hours, end = defaultdict[str, float](float), min(day.until, timezone.now())
    for down in Down.objects.filter(_not_ended_by(day.since), began_at__lt=end):
        since, until = max(down.began_at, day.since), min(down.ended_at or end, end)
        for game, span in games.spans(down.table_id, since, until) if since < until else ():
            hours[game] += span
    return dict(hours)


def _head_count(day: Period) -> dict[datetime, int]:
    visits = Visit.objects.filter(_not_ended_by(day.since), began_at__lt=day.until)
    spans, now = list(visits.values_list("began_at", "ended_at")), timezone.now()
    hours = (day.since + _HOUR * n for n in range(round((day.until - day.since) / _HOUR)))
    return {
        hour: sum(began <= hour + _HOUR / 2 < (ended or now) for began, ended in spans)
        for hour in hours
    }


def _waits(waits: Sequence[Wait]) -> Waits:
    statuses = Counter(wait.status for wait in waits)
    minutes = [
        (wait.ended_at - wait.joined_at) / timedelta(minutes=1)
        for wait in waits
        if wait.status == Wait.Status.SEATED and wait.ended_at
    ]
    times = (round(median(minutes)), round(max(minutes))) if minutes else (None, None)
    gave_up = statuses[Wait.Status.LEFT] + statuses[Wait.Status.NO_SHOW]
    return Waits(statuses.total(), statuses[Wait.Status.SEATED], gave_up, *times)


def _not_ended_by(moment: datetime) -> Q:
    return Q(ended_at=None) | Q(ended_at__gt=moment)
