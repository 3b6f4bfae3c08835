"""Fills the demo's tables as they are now, with dealers, players, waiting lists and calls."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.utils import timezone

from dealing.commands import Command
from dealing.fields import Name
from floor import periods
from floor.demo import layout
from floor.demo.logged_hands import logged_hand
from floor.demo.players import one_touch_hand, unused_initials, unused_names
from floor.demo.simulated_staff import SimulatedStaff
from floor.demo.writing import DEVICE, perform, send, set_open
from floor.models import Down, Person, Room, RuleSet, String, Wait
from floor.players.identity import Identity
from floor.records.calls import open_call
from floor.room import tables
from floor.rotation import strings, timecards
from floor.seating import lists
from tables.commands import Sit, TakeTable, TimeCharge
from tables.models import Table
from tables.policy.charges import half_hour_of, time_charges_due
from tables.policy.decider import Decider
from tables.state.table_state import parse_state

# Tables are given by the number in their name. Tables 14 and 28 are in no string, and stay closed.
_STRINGS = {
    "Demo string": (1, 2, 3),
    "Demo string 2": (6, 7, 8, 4, 5),
    "Demo string 3": (9, 10, 11, 12, 13),
    "Demo string 4": (15, 16, 17, 18, 19),
    "Demo string 5": (20, 21, 22, 23, 24),
    "Demo string 6": (25, 26, 27, 29, 30),
}
_MUST_MOVE, _MAIN_GAME = 25, 24
_FREE_SEATS = {7: 1, 8: 2, 12: 1, 13: 2, 19: 1, 21: 2, 25: 3, 27: 2, 30: 1}
_CALLS = {11: "chips", 17: "food", 21: "seat_open"}
_LIST_LENGTHS = {
    layout.MEXICAN_POKER: 4,
    layout.HOLDEM: 8,
    layout.NO_LIMIT: 12,
    layout.OMAHA: 5,
    layout.STUD: 2,
}
_NAMED_SHARE = 0.8
_MINUTE = timedelta(minutes=1)


def write_present(
    ids: dict[int, int], staff: SimulatedStaff, manager: Person, random: Random
) -> None:
    """Open the room. `ids` has each table's id by the number in its name."""
    now, names, free_dealers = timezone.now(), unused_names(), iter(staff.dealers)
    room, floorperson = Room.current(), staff.floorperson
    day_began = periods.gaming_day(periods.day_of(now, room), room).since
    for position, (name, numbers) in enumerate(_STRINGS.items()):
        strings.save(String(name=name, stops=[*(ids[n] for n in numbers), None]), by=manager)
        for stop, number in enumerate(numbers):
            table, dealer = Table.objects.get(pk=ids[number]), next(free_dealers)
            # A push goes down its string a table a minute, and each string has its own time.
            pushed_at = now - (6 + 4 * position - stop) * _MINUTE
            if table.is_open:
                _take_scripted_table(table, dealer)
                continue
            _seat_players(table, _FREE_SEATS.get(number, 0), names, floorperson, now, random)
            send(table.pk, [TakeTable()], by=dealer, at=pushed_at)
            # Yesterday's boxes have been counted, so no money may go into them.
            _deal(table.pk, dealer, max(pushed_at, day_began), now, random)
            if reason := _CALLS.get(number):
                perform(table.pk, partial(open_call, reason=reason), by=dealer, at=now)
    for dealer in free_dealers:
        timecards.clock_in_or_out(dealer, "in", by=floorperson, device=DEVICE)
    tables.change(ids[_MUST_MOVE], feeds=ids[_MAIN_GAME], by=floorperson, device=DEVICE)
    _fill_lists(unused_initials(), floorperson, now)


def _take_scripted_table(table: Table, dealer: Person) -> None:
    """Put a dealer at a table from the moment when the script's last dealer left it."""
    left_at = Down.objects.filter(table=table).latest("pk").ended_at
    assert left_at is not None
    send(table.pk, [TakeTable()], by=dealer, at=left_at)


def _seat_players(
    table: Table, free: int, names: Iterator[str], by: Person, now: datetime, random: Random
) -> None:
    size, at = parse_state(table.present).size, now - random.randint(30, 55) * _MINUTE
    seats = sorted(random.sample(range(1, size + 1), size - free))
    players = [Name.parse(next(names)) if random.random() < _NAMED_SHARE else None for _ in seats]
    sits = [Sit(seat, player=player) for seat, player in zip(seats, players, strict=True)]
    set_open(table.pk, True, by=by, at=at)
    send(table.pk, sits, by=by, at=at)


def _deal(table: int, dealer: Person, since: datetime, now: datetime, random: Random) -> None:
    """Record one hand, and this half hour's time charge if the table has one."""
    decider = Decider.for_table(Table.objects.get(pk=table))
    state, dealt_at = decider.state, max(since, now - random.uniform(0, 2) * _MINUTE)
    is_logged = state.effective_recording == "full"
    hand = logged_hand(decider, random) if is_logged else [one_touch_hand(state.stays, random)]
    timed: list[tuple[datetime, Sequence[Command]]] = [(dealt_at, hand)]
    if time_charges_due(state, now):
        timed.append((max(since, half_hour_of(now)), [TimeCharge()]))
    for at, commands in sorted(timed, key=lambda pair: pair[0]):
        send(table, commands, by=dealer, at=at)


def _fill_lists(names: Iterator[str], by: Person, now: datetime) -> None:
    for game, length in _LIST_LENGTHS.items():
        rule_set = RuleSet.objects.get(name=game)
        for place in range(1, length + 1):
            call_in = place % 4 == 0
            wait = lists.join(rule_set=rule_set, who=Identity(next(names)), call_in=call_in, by=by)
            joined_at = now - 3 * (length + 1 - place) * _MINUTE
            Wait.objects.filter(pk=wait.pk).update(joined_at=joined_at)
