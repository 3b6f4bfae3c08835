"""Tests the demo room as it opens, the week behind it, and the simulation that plays on in it."""

import threading
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random

import httpx
import pytest
from django.db import OperationalError

from floor import cli, periods
from floor.accounts import staff
from floor.audit.audits import catch_up
from floor.cage import boxes, drops
from floor.demo.background import can_simulate, simulating
from floor.demo.populate import fill_empty_room
from floor.demo.simulation import Simulation
from floor.demo.writing import perform, send
from floor.desk import calls
from floor.models import Call, Down, FollowUp, Person, Room, RuleSet, String, Timecard, Visit, Wait
from floor.proof import closes
from floor.proof.verification import check_database
from floor.rotation.board import board
from floor.seating import order
from tables.commands import TakeTable
from tables.entries import parse_entry
from tables.models import Entry, Hand, Table
from tables.state.table_state import parse_state
from tests.serving import Server, eventually


@pytest.fixture
def open_demo(clock, db, settings):
    """Return a function that fills the room, and gives the people behind its printed accounts."""
    settings.TIME_ZONE = "America/Los_Angeles"

    def fill():
        usernames = [account.username for account in fill_empty_room().accounts]
        return Person.objects.filter(username__in=usernames)

    return fill


def table_named(number):
    return Table.objects.get(name=f"Demo table {number}")


def entries(**lookups):
    return [parse_entry(entry.text) for entry in Entry.objects.filter(**lookups).order_by("pk")]


def play(clock, minutes):
    simulation = Simulation(Random(1))
    for _ in range(minutes * 3):
        clock.wait(seconds=20)
        simulation.step()


def assert_free(people):
    assert not Table.objects.filter(dealer__in=people.values("pk"))
    assert not Down.objects.filter(person__in=people, ended_at=None)
    assert not Timecard.objects.filter(person__in=people, out_at=None)


@pytest.mark.slow
def test_the_room_opens_staffed_and_leaves_the_printed_accounts_free(open_demo):
    printed = open_demo()
    assert_free(printed)
    others = Person.objects.exclude(pk__in=printed)
    assert not any(one.has_usable_password() or one.pin or "manager" in one.roles for one in others)
    assert (Room.current().name, RuleSet.objects.count()) == ("Demo card room", 9)

    states = [parse_state(table.present) for table in Table.objects.order_by("pk")]
    assert [state.name for state in states] == [f"Demo table {n}" for n in range(1, 31)]
    assert {state.section for state in states} == {"Front", "Main", "High limit", "Tournament"}
    assert sum(state.tournament for state in states) == 2
    assert sum(state.feeds is not None for state in states) == 1
    opened = [state for state in states if state.is_open]
    assert len(opened) == 28
    assert all(state.dealer and state.stays and state.hand for state in opened)

    rotation = board()
    assert rotation.warnings == []
    assert Counter(place.doing for place in rotation.dealers) == {"dealing": 28, "break": 8}
    lengths = Counter(order.active_waits().values_list("rule_set", flat=True)).values()
    assert (min(lengths), max(lengths)) == (2, 12)
    assert can_simulate()


@pytest.mark.slow
@pytest.mark.parametrize(
    "now",
    [
        "2026-06-10T05:59-07:00",  # the last minute of a gaming day
        "2026-03-08T06:01-07:00",  # just after a day of 23 hours
        "2026-11-01T21:10-08:00",  # after a day of 25 hours
    ],
)
def test_the_past_is_counted_and_in_order_at_any_hour(clock, open_demo, now):
    clock.set(now)
    open_demo()
    room = Room.current()
    today = periods.day_of(clock.now, room)
    scripted = [table_named(number).pk for number in range(1, 6)]
    counted, off = {}, []
    for days_ago in range(1, 9):
        day = periods.gaming_day(today - timedelta(days=days_ago), room)
        found = [box for box in boxes.in_period(day) if box.table not in scripted]
        assert all(box.recorded and box.counted for box in found)
        assert Visit.objects.filter(began_at__gte=day.since, ended_at__lt=day.until)
        assert Wait.objects.filter(joined_at__gte=day.since, ended_at__lt=day.until)
        counted[days_ago] = len(found)
        off += [(days_ago, box.over) for box in found if box.over]
    assert counted == {1: 11, 2: 1, 3: 2, 4: 1, 5: 2, 6: 1, 7: 2, 8: 10}
    assert off == [(1, -2500), (1, 800)]
    assert not Timecard.objects.filter(out_at=None, in_at__lt=clock.now - timedelta(minutes=30))
    assert board().warnings == []

    for table in Table.objects.all():
        times = [entry.at for entry in entries(table=table)]
        assert all(one <= other for one, other in pairwise([*times, clock.now]))
        if table.pk not in scripted:
            catch_up(table.pk)
    drops.review_recent_days()
    exceptions = FollowUp.objects.exclude(table__in=scripted)
    assert [one.subject.partition(":")[0] for one in exceptions] == ["box", "box"]
    assert closes.day_to_close() in (None, today - timedelta(days=1))
    assert list(check_database()) == []


@pytest.mark.slow
def test_the_simulation_keeps_the_room_playing(clock, open_demo):
    printed = open_demo()
    began, last = clock.now, Entry.objects.latest("pk").pk
    running = {hand.pk for hand in Hand.objects.filter(status=Hand.RUNNING)}
    first_call = Call.objects.earliest("pk")
    play(clock, 120)

    new = entries(pk__gt=last)
    assert not {entry.by for entry in new} & {person.pk for person in printed}
    assert_free(printed)
    done = Counter((entry.table, entry.body.get("type")) for entry in new)
    for table in Table.objects.filter(is_open=True):
        state = parse_state(table.present)
        assert 3 <= done[table.pk, "take_table"] <= 4
        if not state.running_hand:
            assert 45 <= done[table.pk, "next_hand"] <= 70
            assert len(state.stays) >= state.size - 3
        if state.fees and state.fees.per == "half_hour":
            assert done[table.pk, "time_charge"] == 4
    assert {hand.pk for hand in Hand.objects.filter(status=Hand.RUNNING)} == running
    assert {one.body["type"] for one in new if one.hand in running} == {"take_table"}

    assert board().warnings == []
    for string in String.objects.all():
        for here, there in pairwise(string.stops[:-1]):
            pushed_out = Down.objects.filter(table=here, ended_at__gt=began).earliest("pk").person
            assert pushed_out.downs.filter(began_at__gt=began).earliest("pk").table_id == there

    assert Visit.objects.filter(ended_at__gt=began).count() > 50
    assert Wait.objects.filter(joined_at__gt=began, status=Wait.Status.SEATED).count() > 20
    assert Wait.objects.filter(kind=Wait.Kind.MUST_MOVE, status=Wait.Status.SEATED)
    closed = Call.objects.filter(status=Call.Status.RESOLVED)
    assert {call.is_service for call in closed} == {True, False}
    left = Call.objects.filter(status=Call.Status.OPEN)
    assert list(left.filter(opened_at__lt=clock.now - timedelta(minutes=5))) == [first_call]

    for number in (2, 6, 24, 25, 29):
        catch_up(table := table_named(number).pk)
        assert not FollowUp.objects.filter(table=table, opened_at__gt=began)
    assert list(check_database()) == []


@pytest.mark.slow
def test_the_simulation_leaves_a_persons_table_and_call_alone(clock, open_demo):
    printed = open_demo()
    dealer, floorperson = printed.get(username="dealer1"), printed.get(username="floor1")
    must_move, call = table_named(25), Call.objects.get(reason="food")
    send(must_move.pk, [TakeTable()], by=dealer, at=clock.now)
    perform(call.table_id, lambda w: calls.claim(w, call.pk), by=floorperson, at=clock.now)
    last = Entry.objects.latest("pk").pk
    play(clock, 70)
    assert entries(table=must_move, pk__gt=last) == []
    assert Call.objects.get(pk=call.pk).status == Call.Status.CLAIMED
    assert [(one.code, one.table) for one in board().warnings] == [("overdue_push", must_move.pk)]


def test_a_room_is_not_the_demo_because_of_its_usernames(table):
    staff.add_person(username="demo.dealer11", name="Test dealer", roles=["dealer"])
    assert not can_simulate()


def test_an_error_does_not_end_the_simulation_and_the_block_does(monkeypatch, db):
    steps, before = [], threading.active_count()

    def fail(simulation):
        steps.append(simulation)
        raise OperationalError("database is locked")

    monkeypatch.setattr(Simulation, "step", fail)
    with simulating(step_seconds=0.01):
        eventually(lambda: len(steps) > 2)
    assert threading.active_count() <= before


def test_simulate_needs_the_demo(capsys, tmp_path):
    assert cli.main(["serve", "--simulate", "--data", str(tmp_path / "room")]) == 2
    assert "needs --demo" in capsys.readouterr().err
    assert not (tmp_path / "room").exists()


@pytest.mark.slow
def test_a_later_start_of_the_demo_simulates_until_the_server_stops(tmp_path):
    server = Server(tmp_path, "--demo")
    token = server.account("floor1").token
    server.stop()
    server.start("--demo", "--simulate")
    try:

        def latest_hand():
            headers = {"Authorization": f"Bearer {token}"}
            answer = httpx.get(f"{server.address}/api/v1/hands", headers=headers, timeout=60)
            return max(hand["id"] for hand in answer.json()["results"])

        before = latest_hand()
        eventually(lambda: latest_hand() > before)
    finally:
        assert server.stop() == 0
    assert "Traceback" not in server.output
