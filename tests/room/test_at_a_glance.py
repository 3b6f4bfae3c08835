"""Test the morning review, the list of hands, the podium's lists, the board and the rule book."""

import re

import pytest

from floor.proof.verification import check_database
from tests.support import WON

BY_THE_HAND = {"per": "hand", "rates": [{"players": 2, "amount": 500}]}


@pytest.fixture
def holdem(manager):
    new = {"name": "Hold'em", "game": "other", "rules": {"title": "Hold'em"}, "fees": BY_THE_HAND}
    return manager.post("rule-sets", new, 201)["id"]


def open_table(floor, rule_set, name="Table 1"):
    return floor.post("tables", {"name": name, "rule_set": rule_set}, 201)["id"]


def seat_next(host, table):
    called = host.post(f"tables/{table}/seat-calls", status=201)
    return host.post(f"waits/{called['id']}/steps", {"step": "seat"})


def test_the_morning_review(clock, dealer, floor, manager, host, stakes, holdem, page):
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    table = open_table(floor, holdem)
    dealer.play(table, "take_table; sit 1; sit 2; next_hand")
    clock.wait(hours=1)
    floor.patch(f"tables/{table}", {"open": False})

    clock.set("2026-06-17T12:00-07:00")
    floor.patch(f"tables/{table}", {"open": True})
    dealer.play(table, "take_table; sit 1; sit 2; next_hand; next_hand")
    host.post("waits", {"rule_set": holdem, "name": "A"}, 201)
    clock.wait(minutes=20)
    seat_next(host, table)
    clock.wait(minutes=100)
    dealer.play(table, "stand 1; stand 2; stand 3")
    floor.patch(f"tables/{table}", {"rule_set": stakes})
    dealer.play(table, "sit 1; sit 2; next_hand")
    clock.wait(minutes=30)
    floor.patch(f"tables/{table}", {"open": False})

    clock.set("2026-06-18T08:00-07:00")
    manager.post(f"tables/{table}/drops", {"day": "2026-06-17", "amount": 1100}, 201)
    review = page(manager, "/")
    for words in (
        "Wednesday 2026-06-17",
        "Drop $12 +140% Last week: $5",
        "Table-hours 2.5 +150% Last week: 1.0",
        "Peak head count 3 +50% Last week: 2",
        "Median wait 20 min",
        "Hold'em $10 $5 2.0 1.0 4/8 $2 $0 0.5 0.0",
        "Boxes that are off: 1",
        "-$1",
        "Open exceptions: 1",
    ):
        assert words in review
    assert "Drop $5 " in page(manager, "/?day=2026-06-10")
    assert "Latest hands" in page(floor, "/")


@pytest.mark.parametrize("day", ["2026-03-07", "2026-10-31", "2026-11-07"])
def test_the_review_of_a_day_on_which_the_clocks_change(dealer, manager, table, page, day):
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    dealer.play(table, "next_hand")
    assert "6 AM" in page(manager, f"/?day={day}")


def test_hands_shows_who_won_and_finds_a_hand_by_its_minute(
    clock, dealer, floor, manager, table, page
):
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    dealer.play(floor.open_table("Other"), "take_table; sit 1; sit 2; next_hand")
    clock.set("2026-06-10T13:05:40-07:00")
    dealer.play(table, f"take_table; start_hand; {WON} push")
    found = f"/floor/hands?table={table}&until=2026-06-10T13:0"
    assert "Table 1 · Hand 1 2026-06-10 1:05 PM complete Seat 2 $3" in page(floor, f"{found}5")
    assert "Nothing was found" in page(floor, f"{found}4")
    manager.patch("room", {"clock": 24})
    assert "2026-06-10 13:05 complete" in page(floor, f"{found}5")


def test_one_player_joins_several_lists_and_is_moved_with_their_chips(floor, host, stakes, holdem):
    first, second = open_table(floor, stakes), open_table(floor, holdem, "Table 2")
    places = host.post("waits/several", {"rule_sets": [stakes, holdem], "name": "JR"}, 201)
    assert [one["rule_set"] for one in places["results"]] == [stakes, holdem]
    called = host.post(f"tables/{first}/seat-calls", status=201)
    assert host.post(f"tables/{second}/seat-calls", status=409)["code"] == "nobody_waits"
    host.post(f"waits/{called['id']}/steps", {"step": "seat", "stack": 8000})
    assert host.get("seating")["lists"][1]["waits"][0]["sits_at"] == "Table 1 · 1"
    seat_next(host, second)
    seats = [host.get(f"tables/{table}")["seats"] for table in (first, second)]
    assert [[one["stack"] for one in at] for at in seats] == [[], [8000]]
    assert list(check_database()) == []


def test_several_lists_are_joined_all_or_none(floor, host, stakes, holdem):
    player = floor.post("players", {"name": "Known"}, 201)["id"]
    host.post("waits", {"rule_set": holdem, "player": player}, 201)
    both = {"rule_sets": [stakes, holdem], "player": player}
    assert "Hold'em" in host.post("waits/several", both, 409)["detail"]
    assert host.get("seating")["lists"][0]["waits"] == []
    assert host.post("waits/several", {"rule_sets": [], "name": "A"}, 400)["field"] == "rule_sets"


def test_a_broken_tables_player_keeps_their_chips_when_the_dealer_seats_them(
    dealer, floor, host, stakes, page
):
    broken, other = open_table(floor, stakes), open_table(floor, stakes, "Table 2")
    floor.play(broken, "sit 3 14000")
    floor.post(f"tables/{broken}/break")
    assert "from a broken table · $140" in page(host, "/seating")
    host.post(f"tables/{other}/seat-calls", status=201)
    assert dealer.play(other, "take_table; sit 1")["seats"][0]["stack"] == 14000
    assert list(check_database()) == []


@pytest.mark.parametrize("seated_by", ["dealer", "host"])
def test_a_broken_tables_unnamed_player_is_not_named_after_their_old_seat(
    dealer, floor, host, stakes, seated_by
):
    broken, other = open_table(floor, stakes), open_table(floor, stakes, "Table 2")
    floor.play(broken, "sit 3")
    floor.post(f"tables/{broken}/break")
    wait = host.post(f"tables/{other}/seat-calls", status=201)["id"]
    if seated_by == "dealer":
        dealer.play(other, "take_table; sit 1")
    else:
        host.post(f"waits/{wait}/steps", {"step": "seat"})
    (seat,) = host.get("seating")["lists"][0]["tables"][0]["seats"]
    assert seat["name"] == ""


def test_the_board_shows_initials_seats_and_movers_who_are_called(
    floor, host, manager, stakes, page
):
    manager.patch("room", {"public_board": True})
    broken, main, other = (open_table(floor, stakes, f"Table {n}") for n in (1, 2, 3))
    floor.play(broken, "sit 3")
    floor.play(other, 'sit 1 player="D.Mover"; sit 2 player="Stays"')
    for seat in (1, 2):
        host.post(f"tables/{other}/change-requests", {"seat": seat}, 201)
    host.post(f"tables/{main}/seat-calls", status=201)
    floor.post(f"tables/{broken}/break")
    for name in ("JR", "j.r.", "Al", "Demo Peña 555-0100", "00042"):
        host.post("waits", {"rule_set": stakes, "name": name}, 201)
    assert page(host, "/board").endswith("D.M. → Table 2 Table 1 · 3 J.R. J.R. A. D.P. ·")


def test_the_players_rule_book_has_the_rooms_games_and_no_rule_for_the_staff(floor, stakes, page):
    book, for_staff = page(floor, "/floor/rules"), page(floor, "/floor/rules?staff")
    assert "Mexican Poker" in book
    assert not re.search("Cassino|Knights Templar|Other games|command|entry", book)
    assert "A command applies only" in for_staff


@pytest.mark.parametrize(
    "body",
    [
        {"name": 5},
        {"roles": []},
        {"roles": ["boss"]},
        {"roles": "floor"},
        {"active": "x"},
        {"pin": "x"},
        {"licence_expires": "x"},
        {"licence_expires": 5},
    ],
)
def test_a_validation_message_names_no_type(manager, body):
    detail = manager.patch(f"staff/{manager.person.pk}", body, 400)["detail"]
    assert not re.search("`|enum|regex|RFC|Expected", detail)
