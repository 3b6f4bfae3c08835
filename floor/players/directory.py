"""Adds, changes and finds the players whom the room knows, and enforces its exclusion list."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor import journal, refusals
from floor.models import Person, Player, Role, Room, Visit
from floor.translating import fold
from tables.db.transactions import atomic_with_retry
from tables.refusals import ForbiddenError

DETAILS = ("name", "number", "born", "excluded", "excluded_until", "why_excluded")
_APOSTROPHES = re.compile("['`\u2019]")


def save(player: Player, *, by: Person | None, **details: Any) -> Player:
    """Add or change a player, and log it. `by` is None for the command line, which may do all."""
    is_new = player.pk is None
    before = {name: getattr(player, name) for name in DETAILS}
    for name, value in details.items():
        setattr(player, name, value)
    if not player.excluded:
        if not before["excluded"] and (player.excluded_until or player.why_excluded):
            raise Unreadable(gettext("Must be set, to exclude the player"), "excluded")
        player.excluded_until, player.why_excluded = None, ""
    changes = {n: getattr(player, n) for n in DETAILS if getattr(player, n) != before[n]}
    _check(player, before, by)
    player.folded = normalize_name(player.name)

    @atomic_with_retry
    def write() -> None:
        player.save(update_fields=None if is_new else ["folded", *changes])
        journal.write(
            "player_added" if is_new else "player_changed", by, player=player.pk, **changes
        )

    if changes:
        write()
    return player


def normalize_name(name: str) -> str:
    """Return a form of the name that is the same for "García, Ana" and "ana garcia"."""
    folded = _APOSTROPHES.sub("", fold(name))
    return " ".join(sorted(re.findall(r"\w+", folded)))[:400]


def search(words: str, *, excluded: bool = False) -> QuerySet[Player]:
    """Find players by name or card number. With `excluded`, only those who are excluded today."""
    by_name = Q(*(Q(folded__contains=word) for word in normalize_name(words).split()[:10]))
    found = Player.objects.filter(by_name | Q(number=words.strip()) if by_name else Q())
    return found.filter(excluded=True).exclude(excluded_until__lt=today()) if excluded else found


def identify(*, typed: str | None, known: Player | None) -> Player | None:
    """Return the player whom a name or card number means, if exactly one. Refuse the excluded.

    Someone with the same name as an excluded player gets in by card number, or by being `known`.
    """
    found = [known] if known else find_by_card_or_name(typed or "")
    if any(player.excluded for player in found):
        day = today()
        if any(player.is_excluded(day) for player in found):
            raise refusals.EXCLUDED()
    return found[0] if len(found) == 1 else None


def today() -> date:
    """Return the calendar date in the room's time zone."""
    return timezone.now().astimezone(Room.current().zone).date()


def time_played(players: Iterable[Player]) -> dict[int, timedelta]:
    played, now = {player.pk: timedelta() for player in players}, timezone.now()
    visits = Visit.objects.filter(player__in=played).values_list("player", "began_at", "ended_at")
    for player, began_at, ended_at in visits:
        played[player] += (ended_at or now) - began_at
    return played


def find_by_card_or_name(typed: str) -> list[Player]:
    if not normalize_name(typed):
        return []
    by_number = Player.objects.filter(number__in=(typed, typed.upper(), typed.lower()))
    return [*by_number] or [*Player.objects.filter(folded=normalize_name(typed))]


def _check(player: Player, before: dict[str, Any], by: Person | None) -> None:
    """Refuse a duplicate card number, or a change of exclusion that `by` may not make."""
    if player.number and Player.objects.filter(number=player.number).exclude(pk=player.pk).exists():
        raise Unreadable(gettext("Another player has this number"), "number")
    if player.excluded and not player.why_excluded.strip():
        raise Unreadable(gettext("Say why the player is excluded"), "why_excluded")
    # Of two such pairs, the greater is the stricter exclusion.
    was = (before["excluded"], before["excluded_until"] or date.max)
    now = (player.excluded, player.excluded_until or date.max)
    is_renamed = before["excluded"] and (
        player.name != before["name"] or player.number != before["number"]
    )
    if by and (now < was or is_renamed) and not by.has_any_role([Role.MANAGER]):
        raise ForbiddenError(Phrase("Only a manager lifts or changes an exclusion."))
    excludes = now > was or player.why_excluded != before["why_excluded"]
    if by and excludes and not by.has_any_role([Role.FLOOR]):
        raise ForbiddenError(Phrase("Only the floor excludes a player."))
