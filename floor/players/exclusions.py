"""Compares a person with the exclusion list."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from floor import periods
from floor.models import ExclusionAlert, Player
from floor.players import names
from floor.players.identity import Identity

NAME_STAYS_CLEARED = timedelta(hours=24)
"""Anyone can give a name, so the floor's word that it is somebody else's holds only this long."""


class Match(NamedTuple):
    """The excluded players that a person is, or may be."""

    players: list[Player]
    is_certain: bool = False
    bars: bool = True
    """This is false for a known player who shares only a name, until the floor keeps them out."""


def excluded_today() -> QuerySet[Player]:
    return Player.objects.filter(excluded=True).exclude(excluded_until__lt=periods.today())


def screen(who: Identity, among: Iterable[Player] | None = None) -> Match | None:
    """Return how this person matches the exclusion list, or None if they do not.

    `among` are the records to compare them with, if not those of the whole list.
    """
    if who.known and who.is_excluded:
        return Match([who.known], is_certain=True)
    if not who.name:
        return None
    stems, numbers = names.stems(who.name), set() if who.known else names.numbers_in(who.name)
    records = _candidates(stems, numbers) if among is None else among
    alike = {
        record.current
        for record in records
        if record.folded_number in numbers
        or (any(stem in record.folded for stem in stems) and _could_be(who, record))
    }
    answers = _floors_answers(who) if alike else {}
    players = [one for one in alike if answers.get(one) != ExclusionAlert.Answer.SOMEBODY_ELSE]
    if not players:
        return None
    born = who.known.born if who.known else None
    is_likely = any(one in answers or (born and one.born == born) for one in players)
    return Match(sorted(players, key=lambda one: one.pk), bars=is_likely or not who.known)


def _candidates(stems: set[str], numbers: set[str]) -> list[Player]:
    """Return the excluded players, and their merged duplicates, that are worth comparing."""
    is_near = Q(folded_number__in=numbers)
    for stem in stems:
        is_near |= Q(folded__contains=stem)
    excluded = excluded_today()
    merged = Player.objects.filter(merged_into__in=excluded).select_related("merged_into")
    return [*excluded.filter(is_near), *merged.filter(is_near)]


def _could_be(who: Identity, record: Player) -> bool:
    ours, theirs = who.known and who.known.born, record.current.born
    if ours and theirs:
        is_alike = names.shares_a_word(who.name, record.name)
        return ours == theirs and (is_alike or names.resembles(who.name, record.name))
    return names.resembles(who.name, record.name)


def _floors_answers(who: Identity) -> dict[Player, str]:
    """Return the floor's latest word on whether this person is each of some excluded players."""
    answered = ExclusionAlert.objects.filter(player=who.known, is_certain=False).exclude(answer="")
    if not who.known:
        since = timezone.now() - NAME_STAYS_CLEARED
        answered = answered.filter(folded=who.subject, answered_at__gte=since)
    in_order = answered.order_by("pk").prefetch_related("matches")
    return {player.current: alert.answer for alert in in_order for player in alert.matches.all()}
