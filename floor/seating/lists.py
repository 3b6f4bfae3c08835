"""Changes the waiting lists, one change at a time, and writes each in the journal."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, Literal

from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor import refusals, table_commands
from floor.models import Person, Room, RuleSet, Visit, Wait
from floor.players import alerts
from floor.players.identity import Identity
from floor.records import arrivals, waits
from floor.seating import order, seats
from tables.commands import Sit
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.history.locking import lock_tables
from tables.models import Table
from tables.state.table_state import parse_state

Step = Literal["arrive", "seat", "put_back", "no_show", "leave"]

_CALLED_IN, _WAITING, _CALLED, _SEATED, _NO_SHOW, _LEFT = Wait.Status
_TRANSITIONS: dict[Step, tuple[tuple[str, ...], str]] = {
    "arrive": ((_CALLED_IN,), _WAITING),
    "seat": ((_CALLED,), _SEATED),
    "put_back": ((_CALLED,), _WAITING),
    "no_show": ((_CALLED_IN, _CALLED), _NO_SHOW),
    "leave": (Wait.ON_THE_LIST, _LEFT),
}


def join(*, rule_set: RuleSet, who: Identity, call_in: bool, by: Person) -> Wait:
    if not who.name:
        raise Unreadable(gettext("Give a name to call"), "name")
    if not rule_set.is_active:
        raise Unreadable(gettext("That rule set is retired"), "rule_set")

    def write() -> Wait:
        alerts.admit(who, by.pk)
        listed = order.active_waits().filter(rule_set=rule_set, player=who.player or 0)
        if (listed.filter(is_guessed=False) if who.known else listed).exists():
            raise refusals.ALREADY_LISTED(game=rule_set.name)
        wait, now = Wait(rule_set=rule_set, **who._asdict()), timezone.now()
        if call_in:
            wait.status = _CALLED_IN
            wait.due_at = now + timedelta(minutes=Room.current().call_in_minutes)
        wait.joined_at = now
        return wait

    return _change_list("listed", by, write)


@atomic_with_retry
def join_several(*, rule_sets: Sequence[RuleSet], **player: Any) -> list[Wait]:
    """Put one player on each of these lists, or on none. `player` has the arguments of `join`."""
    if not rule_sets:
        raise Unreadable(gettext("Choose at least one list"), "rule_sets")
    places = [join(rule_set=rule_set, **player) for rule_set in rule_sets]
    Wait.objects.filter(pk__in=[place.pk for place in places]).update(joined_with=places[0])
    return places


@atomic_with_retry
def lapse_call_ins() -> None:
    """Take each call-in who did not arrive in time off their list."""
    for wait in order.lapsed_call_ins():
        advisory_lock(Lock.WAITING_LISTS)
        still_due = order.lapsed_call_ins().filter(pk=wait.pk)
        if still_due.update(status=_NO_SHOW, ended_at=wait.due_at):
            waits.log("lapsed", wait, None)


def ask_for_a_change(*, table: Table, seat: int, wants: Table | None, by: Person) -> Wait:
    """List a seated player for the table that they want, or else any other of the rule set."""

    def write() -> Wait:
        visit, target = seats.visit_at(table.pk, seat), wants or table
        rule_set = seats.list_of(parse_state(target.present))
        alerts.check(Identity.of(visit), alerts.Kind.LIST, table.pk, seat)
        if listed := order.active_waits().filter(visit=visit).first():
            raise refusals.ALREADY_LISTED(game=listed.rule_set.name)
        return Wait(
            rule_set_id=rule_set,
            kind=Wait.Kind.CHANGE,
            visit=visit,
            player=visit.player,
            name=visit.name,
            is_guessed=visit.is_guessed,
            wants=wants,
            joined_at=timezone.now(),
        )

    return _change_list("listed", by, write)


def call(*, table: int, seat: int | None, wait: int | None, reason: str, by: Person) -> Wait:
    """Call the next player to a free seat, and hold it. Calling another `wait` needs a reason."""

    def write() -> Wait:
        with table_commands.writers_for(seats.as_host(by, ""), table) as (writer,):
            name, free = writer.state.name, seats.free_at(writer)
            seats.list_of(writer.state)
            if not free or seat not in (None, *free):
                raise refusals.NO_FREE_SEAT(table=name)
            called = _wait_to_call(writer.table, wait, reason)
        called.status, called.table_id, called.seat = _CALLED, table, seat or free[0]
        alerts.check(Identity.of(called), alerts.Kind.SEAT, table, called.seat)
        called.due_at = timezone.now() + timedelta(minutes=Room.current().answer_minutes)
        return called

    return _change_list("called", by, write, **({"reason": reason} if reason else {}))


@atomic_with_retry
def apply_step(wait_id: int, *, step: Step, stack: int | None, by: Person, device: str) -> Wait:
    """Move a waiting player on by one step, such as seating them or marking them a no-show."""
    advisory_lock(Lock.WAITING_LISTS)
    wait = Wait.objects.get(pk=wait_id)
    visit = arrivals.current_visit(wait) if step == "seat" else None
    lock_tables([one for one in (wait.table_id, visit and visit.table_id) if isinstance(one, int)])
    # A dealer may have seated or stood the player before the tables were locked.
    allowed_from, new_status = _TRANSITIONS[step]
    if not order.active_waits().filter(pk=wait_id, status__in=allowed_from).exists():
        raise refusals.STALE_WAIT()
    if step == "arrive":
        alerts.check(Identity.of(wait), alerts.Kind.LIST)
    if step == "seat":
        with table_commands.writers_for(seats.as_host(by, device), wait.table_id or 0) as (writer,):
            table_commands.apply(writer, Sit(wait.seat or 0, stack))
        return Wait.objects.get(pk=wait_id)
    if (step, wait.kind) == ("no_show", Wait.Kind.MUST_MOVE):  # they become last to move
        Visit.objects.filter(pk=wait.visit_id or 0).update(at_table_since=timezone.now())
    waits.set_status(wait, new_status, timezone.now())
    return _change_list(step, by, lambda: wait)


def _wait_to_call(table: Table, wait_id: int | None, reason: str) -> Wait:
    due = order.next_for(table)
    if wait_id is None or (due and due.pk == wait_id):
        if due is None:
            raise refusals.NOBODY_WAITS(table=table.name)
        return due
    waiting = order.active_waits().filter(rule_set=table.rule_set or 0, status=_WAITING)
    if (wait := waiting.filter(pk=wait_id).first()) is None:
        raise refusals.STALE_WAIT()
    if not reason.strip():
        raise Unreadable(gettext("Say why this player is called out of order"), "reason")
    return wait


@atomic_with_retry
def _change_list(event: str, by: Person, action: Callable[[], Wait], **about: Any) -> Wait:
    """Run an action under the lists' lock, then save and log the `Wait` that it returns."""
    advisory_lock(Lock.WAITING_LISTS)
    wait = action()
    wait.save()
    waits.log(event, wait, by, **about)
    return wait
