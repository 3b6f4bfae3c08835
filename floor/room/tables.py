"""Adds, changes, opens, closes and breaks tables."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from msgspec import UNSET, Struct, UnsetType

from dealing.fields import Unreadable, parse, serialize
from dealing.refusals import HAND_RUNNING
from floor import journal, table_commands
from floor.cage import funds
from floor.models import Down, Person, Room, RuleSet, Visit, Wait
from floor.records import waits
from floor.room import rule_sets
from floor.seating.seats import list_of
from tables.commands import LeaveTable, NewTable, Stand
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.history.opening import check_size, open_table
from tables.history.writer import Writer
from tables.models import Table
from tables.state.table_state import TableState, parse_state


@atomic_with_retry
def add(*, new: dict[str, Any], by: Person, device: str, at: datetime | None = None) -> Table:
    """Open a table from a `NewTable`'s fields. A `rule_set` may replace game, rules and fees."""

    advisory_lock(Lock.SETTINGS)
    fields = dict(new)
    initial_state = {"cards_forbidden": not Room.current().cards_live}
    if jackpots := funds.for_the_tables():
        initial_state["jackpots"] = serialize(jackpots)
    if (rule_set := fields.pop("rule_set", None)) is not None:
        settings = _settings_of(parse({"rule_set": rule_set}, _RuleSetField).rule_set)
        if conflict := next((name for name in settings if name in fields), None):
            raise Unreadable("Cannot stand beside `rule_set`", conflict)
        initial_state["rule_set"] = settings.pop("rule_set")
        fields |= serialize(settings)
    author = table_commands.author(by, device)
    table = open_table(
        new=parse(fields, NewTable), author=author, at=at or timezone.now(), **initial_state
    )
    journal.write("table_added", by, table=table.pk, **new)
    return table


def change(
    table_id: int,
    *,
    rule_set: int | None = None,
    feeds: int | UnsetType | None = UNSET,
    section: str | UnsetType | None = UNSET,
    is_open: bool | None = None,
    by: Person,
    device: str,
    **simple: Any,
) -> Table:
    """Change a table. `simple` may give its `name`, `recording`, `size` and `tournament`.

    None leaves a setting as it is, except that it clears `feeds` and `section`.
    """

    def action(writer: Writer) -> dict[str, Any]:
        state = writer.state
        settings = {k: v for k, v in simple.items() if v is not None}
        if rule_set is not None and rule_set != writer.table.rule_set:
            settings |= {**_settings_of(rule_set), "feeds": None}
            _check_game(state, settings)
            settings.setdefault("size", rule_sets.size_under(state, settings))
            _cancel_seat_calls(writer)
        elif is_open and not state.is_open and state.rule_set:
            _settings_of(state.rule_set.id)  # refuses to reopen a table whose rule set is retired
        if feeds is not UNSET:
            settings["feeds"] = _main_table(feeds, table_id, rule_set or writer.table.rule_set)
        if section is not UNSET:
            settings["section"] = section
        check_size(settings.get("game", state.game), settings.get("size", state.size))
        if is_open is False:
            _clear(writer)
            settings["feeds"] = None
        if is_open is not None:
            settings["is_open"] = is_open
        if settings.get("tournament") and not state.tournament:
            _begin_tournament(writer)
            settings["feeds"] = None
        return writer.change_settings(**settings)

    return _change_locked(table_id, action, "table_changed", by, device)


def break_up(table_id: int, *, by: Person, device: str) -> Table:
    """Close a table, and put its players at the head of the list, the longest seated first."""

    def action(writer: Writer) -> dict[str, Any]:
        rule_set = list_of(writer.state)
        seated = Visit.objects.filter(table=table_id, ended_at=None)
        for visit in seated.order_by("at_table_since", "pk"):
            name = visit.name or f"{writer.state.name} · {visit.seat}"[-80:]
            wait = Wait.objects.create(
                rule_set_id=rule_set,
                kind=Wait.Kind.BROKEN,
                player=visit.player,
                name=name,
                is_guessed=visit.is_guessed,
                joined_at=writer.at,
                brings=writer.state.stays[visit.seat].brought(to_the_list=True),
            )
            waits.log("listed", wait, by)
        _clear(writer)
        return writer.change_settings(is_open=False, feeds=None)

    return _change_locked(table_id, action, "table_broken", by, device)


class _RuleSetField(Struct):
    rule_set: int


@atomic_with_retry
def _change_locked(
    table_id: int, action: Callable[[Writer], dict[str, Any]], event: str, by: Person, device: str
) -> Table:
    """Run an action on a locked table, and write the changes that it returns in the journal."""
    advisory_lock(Lock.SETTINGS)
    advisory_lock(Lock.WAITING_LISTS)
    real = Table.objects.real().get(pk=table_id)
    with table_commands.writers_for(table_commands.author(by, device), real.pk) as (writer,):
        changes = action(writer)
    if changes:
        journal.write(event, by, table=table_id, **changes)
    return writer.table


def _settings_of(rule_set_id: int) -> dict[str, Any]:
    found = RuleSet.objects.filter(pk=rule_set_id, is_active=True).first()
    if found is None:
        raise Unreadable(gettext("Is not a rule set that is in use"), "rule_set")
    return rule_sets.as_settings(found)


def _check_game(state: TableState, settings: dict[str, Any]) -> None:
    if settings["game"] != state.game and (state.stays or state.running_hand):
        raise Unreadable(gettext("Close the table before it changes its game"), "rule_set")


def _main_table(main: int | None, feeder: int, rule_set: int | None) -> int | None:
    """Check that `feeder` may feed `main`. Must-move tables can form a chain, but not a loop."""
    same_rule_set = Table.objects.real().filter(rule_set=rule_set or 0)
    feeds = {table.pk: parse_state(table.present).feeds for table in same_rule_set}
    if main is not None and main not in feeds:
        raise Unreadable(gettext("Must be a table of the same rule set"), "feeds")
    ahead = main
    while ahead is not None:
        if ahead == feeder:
            raise Unreadable(gettext("A table cannot feed itself"), "feeds")
        ahead = feeds.pop(ahead, None)
    return main


def _clear(writer: Writer) -> None:
    """Stand every player up, and take the dealer off the table."""
    if writer.state.running_hand:
        raise HAND_RUNNING()
    _cancel_seat_calls(writer)
    for seat in sorted(writer.state.stays):
        table_commands.apply(writer, Stand(seat))
    if writer.state.dealer:
        table_commands.apply(writer, LeaveTable())


def _begin_tournament(writer: Writer) -> None:
    """Take the table out of its cash game, or refuse while there is money on it."""
    if writer.state.running_hand:
        raise HAND_RUNNING()
    if writer.state.chips():
        problem = gettext("First stand up the players whose chips are counted")
        raise Unreadable(problem, "tournament")
    _cancel_seat_calls(writer)
    Down.objects.filter(table=writer.table, ended_at=None).update(tournament=True)


def _cancel_seat_calls(writer: Writer) -> None:
    """Put players called to this table back on their list, and drop requests to move to it."""
    listed = Wait.objects.filter(status__in=Wait.ON_THE_LIST)
    must_move = Q(table=writer.table, kind=Wait.Kind.MUST_MOVE)
    waits.take_off(writer, listed.filter(Q(wants=writer.table) | must_move))
    waits.put_back(writer, listed.filter(table=writer.table))
