"""Test the dealer rotation, with three dealers on a string of two tables and a break."""

import pytest

from tests.room.conftest import Caller


@pytest.fixture
def string(clock, floor):
    one, two = floor.open_table("One"), floor.open_table("Two", game="cassino")
    floor.post("strings", {"name": "A", "stops": [one, two, None], "minutes": 20}, 201)
    dealers = [Caller(name, "dealer") for name in "abc"]
    for dealer in dealers:
        dealer.post("timecards", {"punch": "in"})
    return one, two, *dealers


def places(floor):
    return [(p["table"] or p["doing"], p["next_table"]) for p in floor.get("rotation")["dealers"]]


def warnings(floor):
    return [warning["code"] for warning in floor.get("rotation")["warnings"]]


def test_a_push_moves_the_dealers_along_the_string(string, floor, clock):
    one, two, a, b, c = string
    assert places(floor) == [("break", "One"), ("break", "Two"), ("break", None)]
    assert warnings(floor) == ["uncovered_table"] * 2
    a.play(one, "take_table"), b.play(two, "take_table")
    assert places(floor) == [("One", "Two"), ("Two", None), ("break", "One")]
    assert floor.get("rotation")["dealers"][2]["next_at"] == "2026-06-10T19:20:00Z"
    clock.wait(minutes=25)
    assert warnings(floor) == []
    clock.wait(minutes=1)
    assert warnings(floor) == ["overdue_push"] * 2
    c.play(one, "take_table")
    assert places(floor) == [("moving", "Two"), ("Two", None), ("One", "Two")]
    a.play(two, "take_table")
    assert (places(floor), warnings(floor)) == (
        [("Two", None), ("break", "One"), ("One", "Two")],
        [],
    )


def test_a_closed_table_and_a_forbidden_game_are_skipped(string, floor, manager):
    one, two, a, b, _ = string
    a.play(one, "take_table"), b.play(two, "take_table")
    manager.patch(f"staff/{a.person.pk}", {"games": ["mexican_poker"]})
    assert places(floor)[0] == ("One", None)
    assert floor.post("sendings", {"dealer": "a", "table": two}, 400)["field"] == "table"
    floor.patch(f"tables/{one}", {"open": False})
    assert places(floor) == [("break", None), ("Two", None), ("break", "Two")]


def test_the_floor_sends_a_dealer_and_clocks_one_out(string, floor):
    one, two, a, b, c = string
    floor.post("sendings", {"dealer": "c", "table": one})
    assert places(floor)[2] == ("moving", "One")
    c.play(one, "take_table"), b.play(two, "take_table")
    a.post("timecards", {"punch": "out", "dealer": "c"}, 403)
    floor.post("timecards", {"punch": "out", "dealer": "c"})
    assert (floor.get(f"tables/{one}")["dealer"], warnings(floor)) == (None, ["uncovered_table"])
    assert places(floor) == [("break", "One"), ("Two", None)]


def test_a_license_lapses_after_its_last_day(string, floor, manager, clock):
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    manager.patch(f"staff/{string[2].person.pk}", {"licence_expires": "2026-06-10"})
    clock.set("2026-06-10T23:59-07:00")
    assert "lapsed_licence" not in warnings(floor)
    clock.wait(minutes=1)
    assert "lapsed_licence" in warnings(floor)


@pytest.mark.parametrize("stops", [[None], [999], "twice", "taken"])
def test_a_string_needs_existing_tables_that_are_in_no_other_string(string, floor, stops):
    free = floor.open_table()
    stops = {"twice": [free, free], "taken": [free, string[0]]}.get(str(stops), stops)
    assert floor.post("strings", {"name": "B", "stops": stops}, 400)["field"] == "stops"


def test_a_string_can_be_replaced(string, floor):
    one, two, a, *_ = string
    (made,) = floor.get("strings")["results"]
    new = {"name": "B", "stops": [two, one, None], "minutes": 30}
    assert floor.request("PUT", f"strings/{made['id']}", new).json() == new | {"id": made["id"]}
    a.play(two, "take_table")
    assert places(floor)[0] == ("Two", "One")
