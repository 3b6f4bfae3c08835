"""Merges two records of one player."""

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor import journal, refusals
from floor.models import Person, Player, Visit, Wait
from floor.players import alerts, directory
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry

_NOT_EXCLUDED = {"excluded": False, "excluded_until": None, "why_excluded": ""}


@atomic_with_retry
def merge(player_id: int, *, duplicate_id: int, reason: str, by: Person) -> Player:
    """Give a player the visits of a duplicate, its missing details, and the stricter exclusion.

    The journal keeps the duplicate as it was, and lists the visits that were its own.
    """
    advisory_lock(Lock.PLAYERS)
    player, duplicate = (Player.objects.get(pk=pk).current for pk in (player_id, duplicate_id))
    _check(player, duplicate)
    was = {name: getattr(duplicate, name) for name in directory.DETAILS}
    gains = {name: was[name] for name in ("number", "born") if not getattr(player, name)}
    if duplicate.strictness > player.strictness:
        gains |= {name: was[name] for name in _NOT_EXCLUDED}
    stays = list(duplicate.visits.order_by("pk").values_list("stay", flat=True))
    for model in (Visit, Wait):
        model.objects.filter(player=duplicate).update(player=player)
    duplicate.duplicates.update(merged_into=player)
    given_up = {"number": None, "folded_number": ""} if "number" in gains else {}
    Player.objects.filter(pk=duplicate.pk).update(merged_into=player, **_NOT_EXCLUDED, **given_up)
    directory.save(player, by=by, **gains)
    alerts.flag_those_present([player, *player.duplicates.all()], by)
    journal.write(
        "players_merged",
        by,
        player=player.pk,
        duplicate={"player": duplicate.pk, **was},
        stays=stays,
        reason=reason,
    )
    return player


def _check(player: Player, duplicate: Player) -> None:
    if player == duplicate:
        raise Unreadable(gettext("This is the same player"), "duplicate")
    if player.born and duplicate.born and player.born != duplicate.born:
        problem = gettext("Their dates of birth differ. Correct the wrong one first")
        raise Unreadable(problem, "duplicate")
    if Visit.objects.filter(player__in=[player, duplicate], ended_at=None).count() > 1:
        raise refusals.BOTH_SEATED()
