"""Decides which waiting player gets a free seat."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from floor.models import Visit, Wait
from floor.models.seating import Presence
from floor.players import exclusions
from floor.players.identity import Identity
from tables.models import Table
from tables.state.table_state import TableState, parse_state


def active_waits() -> QuerySet[Wait]:
    """Return everyone on a list, except call-ins who did not arrive in time."""
    return Wait.objects.filter(status__in=Wait.ON_THE_LIST).exclude(_has_lapsed())


def lapsed_call_ins() -> QuerySet[Wait]:
    return Wait.objects.filter(_has_lapsed())


def _has_lapsed() -> Q:
    return Q(status=Wait.Status.CALLED_IN, due_at__lt=timezone.now())


def in_order(waits: QuerySet[Wait]) -> list[Wait]:
    """Sort by priority: broken tables, changes, must-moves, then new players, each oldest first."""
    found = waits.select_related("player", "visit__table", "table", "wants")
    return sorted(found, key=lambda wait: (Wait.Kind.values.index(wait.kind), wait.pk))


def next_for(table: Table) -> Wait | None:
    """Return who is due a seat at this table. The `Wait` of a must-move player is not saved yet."""
    same_game = Table.objects.filter(rule_set=table.rule_set, is_open=True)
    states = {one.pk: parse_state(one.present) for one in same_game}
    feeders = {pk: state for pk, state in states.items() if state.feeds == table.pk}
    waiting = active_waits().filter(rule_set=table.rule_set or 0, status=Wait.Status.WAITING)
    called = Wait.objects.filter(status=Wait.Status.CALLED)
    on_their_way = Q(joined_with__in=called.exclude(joined_with=None).values("joined_with")) | Q(
        player__in=called.filter(is_guessed=False).exclude(player=None).values("player")
    )
    candidates = in_order(waiting.exclude(on_their_way))
    first = next((w for w in candidates if _wants_table(w, table, feeders) and _may_sit(w)), None)
    if first and first.kind != Wait.Kind.NEW:
        return first
    return _must_move(table, feeders) or first


def _may_sit(presence: Presence) -> bool:
    match = exclusions.screen(Identity.of(presence))
    return not (match and match.bars)


def _wants_table(wait: Wait, table: Table, feeders: dict[int, TableState]) -> bool:
    if wait.visit is None:
        return True
    if wait.visit.table_id in feeders:
        return False  # nobody gets ahead of the must-move order by asking
    return wait.wants_id == table.pk if wait.wants_id else wait.visit.table_id != table.pk


def _must_move(table: Table, feeders: dict[int, TableState]) -> Wait | None:
    """Return the longest seated player at a table that feeds this one, unless away or called."""
    seated = Visit.objects.filter(table__in=feeders, ended_at=None)
    called = Wait.objects.filter(status=Wait.Status.CALLED, visit__in=seated).values("visit")
    away = [stay.id for one in feeders.values() for stay in one.stays.values() if stay.held_until]
    due = seated.exclude(pk__in=called).exclude(stay__in=away).order_by("at_table_since", "pk")
    visit = next(filter(_may_sit, due), None)
    if visit is None:
        return None
    return Wait(
        rule_set_id=table.rule_set or 0,
        kind=Wait.Kind.MUST_MOVE,
        joined_at=timezone.now(),
        visit=visit,
        player=visit.player,
        name=visit.name,
        is_guessed=visit.is_guessed,
    )
