"""Collects every seat and every waiting list, for hosts and for the public board."""

from collections import defaultdict
from datetime import datetime
from typing import Any, Literal

from django.utils import timezone
from msgspec import Struct

from floor.models import RuleSet, Visit, Wait
from floor.players import directory
from floor.seating import order
from floor.seating.seats import free_seats
from tables.models import Table
from tables.state.table_state import parse_state


class WaitView(Struct):
    """A player on a list. `table` and `seat` are where they are called to.

    `overdue` is true if they have not answered in time.
    """

    id: int
    rule_set: int
    kind: Literal["broken", "change", "must_move", "new"]
    status: Literal["called_in", "waiting", "called", "seated", "no_show", "left"]
    name: str
    player: int | None
    joined_at: datetime
    due_at: datetime | None
    overdue: bool
    table: int | None
    table_name: str | None
    seat: int | None
    sits_at: str | None
    wants: str | None

    @property
    def initials(self) -> str:
        """The name's initials, without digits, which could be a card or a telephone number."""
        return "".join(f"{word[0].upper()}." for word in self.name.split()[:3] if word[0].isalpha())


class TakenSeat(Struct):
    """A seat with a player in it. `overdue` is true if the seat was held and the time is up."""

    seat: int
    name: str
    player: int | None
    since: datetime
    sitting_out: bool
    held_until: datetime | None
    overdue: bool
    excluded: bool


class TableSeats(Struct):
    id: int
    name: str
    rule_set: int | None
    open: bool
    feeds: str | None
    seats: list[TakenSeat]
    free: list[int]

    @property
    def chairs(self) -> list[tuple[int, TakenSeat | None]]:
        """Each seat number in order, with its player or with None if the seat is free."""
        return sorted({**dict.fromkeys(self.free), **{one.seat: one for one in self.seats}}.items())


class GameList(Struct):
    id: int
    name: str
    tables: list[TableSeats]
    waits: list[WaitView]


class Overview(Struct):
    """Every list with its tables. `other_tables` are closed, or play under no rule set."""

    lists: list[GameList]
    other_tables: list[TableSeats]


def overview() -> Overview:
    waits = order.in_order(order.active_waits())
    tables = _tables(waits)
    lists = [
        GameList(
            one.pk,
            one.name,
            [table for table in tables if table.rule_set == one.pk and table.open],
            [wait_view(wait) for wait in waits if wait.rule_set_id == one.pk],
        )
        for one in RuleSet.objects.filter(is_active=True)
    ]
    listed = {table.id for one in lists for table in one.tables}
    return Overview(lists, [table for table in tables if table.id not in listed])


def wait_view(wait: Any) -> WaitView:
    return WaitView(
        id=wait.pk,
        rule_set=wait.rule_set_id,
        kind=wait.kind,
        status=wait.status,
        name=wait.name,
        player=wait.player_id,
        joined_at=wait.joined_at,
        due_at=wait.due_at,
        overdue=bool(wait.due_at and wait.due_at < timezone.now()),
        table=wait.table_id,
        table_name=wait.table and wait.table.name,
        seat=wait.seat,
        sits_at=wait.visit and f"{wait.visit.table.name} · {wait.visit.seat}",
        wants=wait.wants and wait.wants.name,
    )


def _tables(waits: list[Wait]) -> list[TableSeats]:
    states = {table.pk: parse_state(table.present) for table in Table.objects.real()}
    now, today = timezone.now(), directory.today()
    seated = defaultdict(list)
    for visit in Visit.objects.filter(ended_at=None).select_related("player").order_by("seat"):
        if visit.table_id in states and (stay := states[visit.table_id].stays.get(visit.seat)):
            seated[visit.table_id].append(
                TakenSeat(
                    seat=visit.seat,
                    name=visit.name,
                    player=visit.player_id,
                    since=visit.at_table_since,
                    sitting_out=stay.sitting_out,
                    held_until=stay.held_until,
                    overdue=bool(stay.held_until and stay.held_until < now),
                    excluded=bool(visit.player and visit.player.is_excluded(today)),
                )
            )
    return [
        TableSeats(
            id=pk,
            name=state.name,
            rule_set=state.rule_set.id if state.rule_set else None,
            open=state.is_open,
            feeds=states[state.feeds].name if state.feeds in states else None,
            seats=seated[pk],
            free=free_seats(state, {w.seat for w in waits if w.table_id == pk and w.seat}),
        )
        for pk, state in states.items()
    ]
