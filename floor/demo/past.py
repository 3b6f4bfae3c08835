"""Writes the eight gaming days before today: games, waiting lists and the cage's counts.

A real week of hands would take minutes to write. So the games charge by the half hour and have
almost no hands, and each keeps its dealer and most of its players until it breaks.
"""

from collections import defaultdict
from datetime import date, datetime, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from dealing.commands import Command
from floor import periods
from floor.cage import drops
from floor.demo.players import one_touch_hand
from floor.demo.simulated_staff import SimulatedStaff
from floor.demo.writing import perform, send, set_open
from floor.models import Person, Room, Wait
from floor.periods import Period
from tables.commands import LeaveTable, Sit, Stand, TakeTable, TimeCharge
from tables.ledger import accounts
from tables.ledger.balances import balance
from tables.models import Table

_HALF_HOUR = timedelta(minutes=30)
_COUNTED_AFTER = timedelta(minutes=20)
_PLAYERS_TO_OPEN = 5
_WAIT_ENDINGS = {Wait.Status.SEATED: 8, Wait.Status.LEFT: 2, Wait.Status.NO_SHOW: 1}


class _Game(NamedTuple):
    """One table's day. `opens` and `breaks` are hours of the clock, and 25 is 1 in the morning."""

    table_number: int
    opens: float
    breaks: float
    players: int
    box_over: int = 0


# Every game breaks by 1:30, so that it is counted before the present room fills, at any hour.
_GAMES_BY_DAYS_AGO = {
    8: (
        _Game(9, 12, 23, 7),
        _Game(15, 14.5, 25, 7),
        _Game(10, 17, 22, 6),
        _Game(22, 18, 23.5, 6),
        _Game(16, 18.5, 24, 6),
        _Game(26, 19, 22, 5),
        _Game(11, 19, 21.5, 5),
        _Game(17, 19.5, 23, 6),
        _Game(23, 20, 22.5, 5),
        _Game(18, 20.5, 22.5, 5),
    ),
    7: (_Game(9, 17, 22, 6), _Game(15, 19, 23, 5)),
    6: (_Game(15, 18, 23, 6),),
    5: (_Game(9, 18, 22, 5), _Game(22, 19, 22, 5)),
    4: (_Game(9, 17, 23, 6),),
    3: (_Game(15, 18, 23, 6), _Game(26, 19, 22, 5)),
    2: (_Game(9, 18, 23, 6),),
    1: (
        _Game(9, 11, 23.5, 7),
        _Game(15, 14, 25.5, 7),
        _Game(10, 16, 22, 6, box_over=-2500),
        _Game(16, 17.5, 24, 7),
        _Game(22, 18, 23, 6, box_over=800),
        _Game(17, 19, 23.5, 6),
        _Game(26, 19.5, 21.5, 5),
        _Game(11, 19.5, 22, 5),
        _Game(18, 20, 23, 6),
        _Game(23, 20, 22, 5),
        _Game(19, 21, 23, 5),
    ),
}
DAYS = max(_GAMES_BY_DAYS_AGO)


def write_past(today: date, ids: dict[int, int], staff: SimulatedStaff, random: Random) -> None:
    """Write the days before `today`. `ids` has each table's id by the number in its name."""
    room, tables = Room.current(), Table.objects.in_bulk(ids.values())
    for days_ago, games in _GAMES_BY_DAYS_AGO.items():
        day = periods.gaming_day(today - timedelta(days=days_ago), room)
        for game, dealer in zip(games, random.sample(staff.dealers, len(games)), strict=True):
            table = tables[ids[game.table_number]]
            opens, breaks = (
                day.since + timedelta(hours=hour - room.day_begins)
                for hour in (game.opens, game.breaks)
            )
            set_open(table.pk, True, by=staff.floorperson, at=opens)
            _deal(table.pk, game.players, dealer, opens, breaks, random)
            set_open(table.pk, False, by=staff.floorperson, at=breaks)
            _count_box(table.pk, day, game.box_over, staff, breaks + _COUNTED_AFTER)
            _add_waits(table, opens, breaks, random)


def _deal(
    table: int, players: int, dealer: Person, opens: datetime, breaks: datetime, random: Random
) -> None:
    """Write one dealer's whole shift at a table, which fills, pays its time and empties."""
    half_hours = (breaks - opens) // _HALF_HOUR
    first_seats = range(1, _PLAYERS_TO_OPEN + 1)
    seating: defaultdict[int, list[Command]] = defaultdict(list)
    seating[0] = [TakeTable(), *map(Sit, first_seats), one_touch_hand(first_seats, random)]
    seating[half_hours] = [*map(Stand, first_seats)]
    for seat in range(_PLAYERS_TO_OPEN + 1, players + 1):
        seating[random.randint(1, half_hours // 2)].append(Sit(seat))
        seating[half_hours - random.randint(1, 2)].append(Stand(seat))
    for n in range(half_hours):
        send(table, [*seating[n], TimeCharge()], by=dealer, at=opens + n * _HALF_HOUR)
    send(table, [*seating[half_hours], LeaveTable()], by=dealer, at=breaks)
    dealer.timecards.filter(out_at=None).update(out_at=breaks)


def _count_box(table: int, day: Period, over: int, staff: SimulatedStaff, at: datetime) -> None:
    count = drops.Count(table=table, amount=balance(accounts.name(accounts.BOX, table)) + over)
    first, second = staff.counters
    action = partial(drops.record_count, period=day, count=count, by=first, second_counter=second)
    perform(table, action, by=first, at=at)


def _add_waits(table: Table, opens: datetime, breaks: datetime, random: Random) -> None:
    """Add a few ended waits for a table's game. The lists' own functions know only the present."""
    waits = []
    for status in random.choices([*_WAIT_ENDINGS], [*_WAIT_ENDINGS.values()], k=4):
        ended_at = opens + (breaks - opens) * random.uniform(0, 0.8)
        waits.append(
            Wait(
                rule_set_id=table.rule_set or 0,
                name=f"Demo player {random.randint(1, 200)}",
                status=status,
                joined_at=ended_at - timedelta(minutes=random.randint(4, 45)),
                ended_at=ended_at,
            )
        )
    Wait.objects.bulk_create(waits)
