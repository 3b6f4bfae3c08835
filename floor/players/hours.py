"""Gathers a player's seats into visits, and adds up their time in them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from floor.models import Player, Visit
from floor.periods import Period
from tables.db.batches import in_batches


class WholeVisit(NamedTuple):
    """A visit, with each seat that the player had in the course of it."""

    seats: list[Visit]

    @property
    def began_at(self) -> datetime:
        return self.seats[0].began_at

    @property
    def ended_at(self) -> datetime | None:
        return self.seats[-1].ended_at

    @property
    def time_played(self) -> timedelta:
        """The time in seats, which leaves out any wait between two of them."""
        now = timezone.now()
        return sum(((one.ended_at or now) - one.began_at for one in self.seats), timedelta())


class Hours(NamedTuple):
    player: Player
    visits: int
    time_played: timedelta


def visits_of(player: Player) -> list[WholeVisit]:
    """Return a player's visits, the latest first."""
    seats = player.visits.select_related("table").defer("table__present").order_by("began_at", "pk")
    by_account = defaultdict(list)
    for seat in seats:
        by_account[seat.account].append(seat)
    return [*map(WholeVisit, reversed(by_account.values()))]


def time_played(players: Iterable[Player]) -> dict[int, timedelta]:
    played, now = {player.pk: timedelta() for player in players}, timezone.now()
    visits = Visit.objects.filter(player__in=played).values_list("player", "began_at", "ended_at")
    for player, began_at, ended_at in visits:
        played[player] += (ended_at or now) - began_at
    return played


def hours_in(period: Period) -> list[Hours]:
    """Return the time that each known player spent in seats within a period, the longest first."""
    end = min(period.until, timezone.now())
    seats = Visit.objects.filter(Q(ended_at=None) | Q(ended_at__gt=period.since), began_at__lt=end)
    seats = seats.filter(table=period.table) if period.table else seats
    played, accounts = defaultdict[int, timedelta](timedelta), defaultdict(set)
    columns = ("pk", "player", "account", "began_at", "ended_at")
    for seat in in_batches(seats.exclude(player=None).values(*columns)):
        since, until = max(seat["began_at"], period.since), min(seat["ended_at"] or end, end)
        if since < until:
            played[seat["player"]] += until - since
            accounts[seat["player"]].add(seat["account"])
    players = Player.objects.in_bulk(played)
    hours = (Hours(players[pk], len(accounts[pk]), time) for pk, time in played.items())
    return sorted(hours, key=lambda one: (-one.time_played, one.player.name))
