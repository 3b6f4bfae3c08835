"""Enforces the exclusion list, and tells the floor of each attempt and each excluded player."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.refusals import Refusal, RefusalReason
from floor import journal, periods, refusals
from floor.events import streams
from floor.models import ExclusionAlert, Person, Player, Visit, Wait
from floor.players import exclusions
from floor.players.exclusions import Match
from floor.players.identity import Identity
from floor.players.names import normalize_name
from tables.db.transactions import atomic_with_retry

Kind, Answer = ExclusionAlert.Kind, ExclusionAlert.Answer


class Sighting(NamedTuple):
    """Somebody who matches the exclusion list, with what they tried or where they are."""

    kind: str
    who: Identity
    match: Match
    table: int | None = None
    seat: int | None = None


class ExcludedError(Refusal):
    """Refuses somebody who is or may be excluded.

    A refusal rolls its transaction back, so whoever began that transaction must then pass the
    `attempt` to `record`.
    """

    def __init__(self, refusal: Refusal, attempt: Sighting) -> None:
        super().__init__(refusal.code, refusal.rule, refusal.sentence)
        self.attempt = attempt


def admit(who: Identity, by: int | None, table: int | None = None, seat: int | None = None) -> None:
    """Let a person have this seat, or with no table a place on a list, or raise `ExcludedError`.

    A match that does not bar them is let in, and the floor is asked.
    """
    if match := check(who, Kind.SEAT if table else Kind.LIST, table, seat):
        _flag(Sighting(Kind.SEATED if table else Kind.WAITING, who, match, table, seat), by)


def check(
    who: Identity,
    kind: str,
    table: int | None = None,
    seat: int | None = None,
    *,
    if_certain: RefusalReason = refusals.EXCLUDED,
) -> Match | None:
    """Raise `ExcludedError` if the exclusion list bars a person, or else return any weak match."""
    match = exclusions.screen(who)
    if match and match.bars:
        reason = if_certain if match.is_certain else refusals.MAY_BE_EXCLUDED
        raise ExcludedError(reason(seat=seat), Sighting(kind, who, match, table, seat))
    return match


def flag_if_matched(who: Identity, by: int | None, table: int, seat: int) -> None:
    """Alert the floor if somebody who has a seat already matches the exclusion list."""
    if match := exclusions.screen(who):
        _flag(Sighting(Kind.SEATED, who, match, table, seat), by)


def flag_those_present(changed: Collection[Player], by: Person | None) -> None:
    """Alert the floor to anyone seated or waiting who matches these newly excluded players."""
    today = periods.today()
    if not (excluded := [record for record in changed if record.current.is_excluded(today)]):
        return
    for kind, who, table, seat in _those_present():
        match = exclusions.screen(who, excluded)
        if match and not set(match.players).isdisjoint(excluded):
            _flag(Sighting(kind, who, match, table, seat), by.pk if by else None)


@atomic_with_retry
def record(sighting: Sighting, by: int | None) -> ExclusionAlert:
    """Save an alert, write it in the journal, and wake the floor's consoles."""
    kind, who, match, table, seat = sighting
    alert = ExclusionAlert.objects.create(
        kind=kind,
        at=timezone.now(),
        by_id=by,
        table_id=table,
        seat=seat,
        name=who.name,
        folded=normalize_name(who.name),
        player=who.known,
        is_certain=match.is_certain,
    )
    alert.matches.set(match.players)
    journal.write(
        "exclusion_flagged" if kind in ExclusionAlert.IN_THE_ROOM else "exclusion_attempt",
        alert.by,
        alert=alert.pk,
        name=alert.name,
        what=kind,
        matches=[player.pk for player in match.players],
        certain=match.is_certain,
        **({"table": table, "seat": seat} if table else {}),
    )
    transaction.on_commit(streams.notify_room)
    return alert


@atomic_with_retry
def answer(alert_id: int, *, answer: str, note: str, by: Person) -> ExclusionAlert:
    """Answer an alert, together with the earlier unanswered ones about the same person."""
    alert = ExclusionAlert.objects.select_for_update().get(pk=alert_id)
    if alert.answered_by:
        raise refusals.ALERT_ANSWERED(name=alert.answered_by.name)
    if alert.is_certain and answer == Answer.SOMEBODY_ELSE:
        problem = gettext("This is the excluded player. Only a manager lifts an exclusion")
        raise Unreadable(problem, "answer")
    same = _unanswered_about(alert.player, alert.folded).filter(pk__lte=alert.pk)
    same.update(answer=answer, note=note, answered_by=by, answered_at=timezone.now())
    journal.write(
        "exclusion_answered", by, alert=alert.pk, name=alert.name, answer=answer, note=note
    )
    return alert


def unanswered() -> QuerySet[ExclusionAlert]:
    return with_details(ExclusionAlert.objects.filter(answer=""))


def unanswered_or_answered_since(moment: datetime) -> QuerySet[ExclusionAlert]:
    return with_details(ExclusionAlert.objects.filter(Q(answer="") | Q(answered_at__gte=moment)))


def with_details(alerts: QuerySet[ExclusionAlert]) -> QuerySet[ExclusionAlert]:
    related = alerts.select_related("table", "by", "answered_by").defer("table__present")
    return related.prefetch_related("matches").order_by("pk")


def suspected() -> set[int | str]:
    """Return the subjects of the day's uncertain alerts that the floor has not cleared."""
    recent = unanswered_or_answered_since(timezone.now() - exclusions.NAME_STAYS_CLEARED)
    latest = {alert.subject: alert for alert in recent.filter(is_certain=False)}
    today = periods.today()
    return {
        subject
        for subject, alert in latest.items()
        if alert.answer != Answer.SOMEBODY_ELSE
        and any(player.current.is_excluded(today) for player in alert.matches.all())
    }


def _flag(sighting: Sighting, by: int | None) -> None:
    """Record an alert, unless one that says the same is still waiting for the floor."""
    same = _unanswered_about(sighting.who.known, normalize_name(sighting.who.name))
    waiting = Player.objects.filter(alerts__in=same.filter(kind__in=ExclusionAlert.IN_THE_ROOM))
    if not set(sighting.match.players) <= set(waiting):
        record(sighting, by)


def _unanswered_about(player: Player | None, folded: str) -> QuerySet[ExclusionAlert]:
    alerts = ExclusionAlert.objects.filter(answer="", player=player)
    return alerts if player else alerts.filter(folded=folded)


def _those_present() -> Iterator[tuple[str, Identity, int | None, int | None]]:
    seated = Visit.objects.filter(ended_at=None, table__reconstructs=None)
    for visit in seated.select_related("player"):
        yield Kind.SEATED, Identity.of(visit), visit.table_id, visit.seat
    for wait in Wait.objects.filter(status__in=Wait.ON_THE_LIST).select_related("player"):
        yield Kind.WAITING, Identity.of(wait), None, None
