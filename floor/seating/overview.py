"""Collects every seat and every waiting list, for hosts and for the public board."""

import re
from collections import defaultdict
from datetime import datetime
from typing import Any, Literal

from django.utils import timezone
from msgspec import Struct

from floor import periods
from floor.models import RuleSet, Visit, Wait
from floor.models.seating import NAMED_FOR_A_SEAT, Presence
from floor.players import alerts
from floor.players.identity import Identity
from floor.records.arrivals import current_visit
from floor.seating import order
from floor.seating.seats import free_seats
from tables.models import Table
from tables.state.table_state import parse_state


class WaitView(Struct):
    """A player on a list. `table` and `seat` are where they are called to.

    `overdue` is true if they have not answered in time. `stack` is what they had at a broken table.
    `may_be_excluded` is true of a near match to the exclusion list that the floor has not cleared.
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
    stack: int | None
    excluded: bool
    may_be_excluded: bool

    @property
    def public_name(self) -> str:
        """What the public board shows: initials, or the seat of a player who gave no name.

        Digits are left out, because they could be a card or a telephone number.
        """
        if not self.name or NAMED_FOR_A_SEAT.search(self.name):
            return self.name or self.sits_at or ""
        words = re.findall(r"[^\W\d_][^\s.]*", self.name)
        if len(words) == 1 and _are_initials(words[0]):
            words = list(words[0])
        return "".join(f"{word[0].upper()}." for word in words[:3])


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
    may_be_excluded: bool
    stack: int | None


class TableSeats(Struct):
    id: int
    name: str
    rule_set: int | None
    open: bool
    feeds: str | None
    seats: list[TakenSeat]
    free: list[int]
    size: int
    tournament: bool

    @property
    def has_a_list(self) -> bool:
        return self.open and self.rule_set is not None and not self.tournament

    @property
    def needs_a_look(self) -> bool:
        return any(seat.overdue or seat.excluded or seat.may_be_excluded for seat in self.seats)


class GameList(Struct):
    id: int
    name: str
    tables: list[TableSeats]
    waits: list[WaitView]

    @property
    def free(self) -> int:
        return sum(len(table.free) for table in self.tables)


class Overview(Struct):
    """Every list with its tables. `other_tables` are closed, or have no list."""

    lists: list[GameList]
    other_tables: list[TableSeats]


class _Exclusions:
    """Marks the seats and the places of those who are, or may be, on the exclusion list."""

    def __init__(self) -> None:
        self.today, self.suspected = periods.today(), alerts.suspected()

    def of(self, presence: Presence) -> dict[str, bool]:
        who = Identity.of(presence)
        is_excluded = bool(who.known and who.known.is_excluded(self.today))
        return {"excluded": is_excluded, "may_be_excluded": who.subject in self.suspected}


def overview() -> Overview:
    waits, exclusions = order.in_order(order.active_waits()), _Exclusions()
    tables = _tables(waits, exclusions)
    lists = [
        GameList(
            one.pk,
            one.name,
            [table for table in tables if table.rule_set == one.pk and table.has_a_list],
            [wait_view(wait, exclusions) for wait in waits if wait.rule_set_id == one.pk],
        )
        for one in RuleSet.objects.filter(is_active=True)
    ]
    listed = {table.id for one in lists for table in one.tables}
    return Overview(lists, [table for table in tables if table.id not in listed])


def wait_view(wait: Any, exclusions: _Exclusions | None = None) -> WaitView:
    visit = wait.visit or current_visit(wait)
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
        sits_at=f"{visit.table.name} · {visit.seat}" if visit else None,
        wants=wait.wants and wait.wants.name,
        stack=wait.brings.get("stack"),
        **(exclusions or _Exclusions()).of(wait),
    )


def _are_initials(word: str) -> bool:
    """Return whether a lone word was typed as initials, such as JR or jr, and not as a name."""
    is_short = len(word) <= 3 if word.isupper() else len(word) == 2 and word.islower()
    return is_short and word.isalpha()


def _tables(waits: list[Wait], exclusions: _Exclusions) -> list[TableSeats]:
    states = {table.pk: parse_state(table.present) for table in Table.objects.real()}
    now = timezone.now()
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
                    stack=stay.stack,
                    **exclusions.of(visit),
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
            size=state.size,
            tournament=state.tournament,
        )
        for pk, state in states.items()
    ]
