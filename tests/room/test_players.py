"""Test who a name, a card or a choice means, and the visits and hours that follow a player."""

import csv
import io
import json
import zipfile

import pytest

from floor.models import Visit
from floor.proof.bundle_check import Bundle
from tests.room.conftest import Tablet, balances
from tests.support import pdf_text

ROSA = "Rosa Ejemplo"


@pytest.fixture
def member(host):
    return host.post("players", {"name": ROSA, "number": "00005"}, 201)["id"]


def seated():
    """Return the player's id, or None, in each taken seat."""
    now = Visit.objects.filter(ended_at=None).order_by("pk")
    return {(visit.table.name, visit.seat): visit.player_id for visit in now}


def seat_of(caller, table, number=1):
    return next(seat for seat in caller.get(f"tables/{table}")["seats"] if seat["seat"] == number)


def names(caller, path):
    return [player["name"] for player in caller.get(path)["results"]]


@pytest.mark.parametrize("typed", ["00005", "5", "#00005", ";00005?", "000-05"])
def test_a_card_finds_its_holder_however_it_is_typed(room, member, typed):
    room.sit(room.main, typed)
    assert (seated(), room.names()) == ({("Main", 1): member}, {1: ROSA})


def test_two_cards_that_differ_in_zeros_are_two_players(room, host, member):
    other = host.post("players", {"name": "Uno Example", "number": "5"}, 201)["id"]
    room.sit(room.main, "5", "00005", "005")
    assert [*seated().values()] == [other, member, None]


@pytest.mark.parametrize("order", ["member first", "walk-in first"])
def test_a_namesake_never_takes_a_member_out_of_their_seat(room, member, order):
    if order == "walk-in first":
        room.join(ROSA)
    room.sit(room.main, "00005")
    if order == "member first":
        room.join(ROSA)
    assert room.seat_next(room.other) == ROSA
    assert seated() == {("Main", 1): member, ("Other", 1): None}


def test_a_walk_in_is_not_taken_for_an_absent_member_even_after_a_move(room, host, floor, member):
    room.join(ROSA, walk_in=True)
    room.seat_next()
    host.post(f"tables/{room.main}/moves", {"seat": 1, "to_table": room.other, "to_seat": 2})
    floor.post(f"tables/{room.other}/break")
    room.seat_next()
    assert (room.names(), host.get(f"players/{member}")["minutes_played"]) == ({1: ROSA}, 0)
    assert not Visit.objects.filter(player=member).exists()


@pytest.mark.parametrize("kind", ["change", "must_move"])
@pytest.mark.parametrize("tap", ["sit 1", 'sit 1 player="00005"', 'sit 3 player="5"'])
def test_the_dealer_seats_a_called_mover(room, host, floor, dealer, manager, member, kind, tap):
    room.sit(room.other, "00005")
    floor.play(room.other, 'waive seat=1 times=2 reason="New"')
    before = seat_of(host, room.other)
    if kind == "change":
        host.post(f"tables/{room.other}/change-requests", {"seat": 1}, 201)
    else:
        floor.patch(f"tables/{room.other}", {"feeds": room.main})
    assert room.call()["kind"] == kind
    tablet = Tablet(room.main, dealer, manager)
    assert tablet.get("tablet/called")["results"] == [{"seat": 1, "name": ROSA, "is_known": True}]
    (after,) = tablet.tap(tap).json()["table"]["seats"]
    kept = ("player", "visit", "stack", "waived")
    assert [after[key] for key in kept] == [before[key] for key in kept]
    assert (room.names(room.other), room.listed(), [*seated().values()]) == ({}, [], [member])
    assert balances(manager) == {"cage": -5000, f"visit:{before['visit']}": 5000}
    assert "another seat" in tablet.tap("undo_tap").json()["detail"]


def test_the_dealer_moves_an_unnamed_player_within_the_table(room, host, floor):
    floor.play(room.main, "sit 1 5000")
    host.post(f"tables/{room.main}/change-requests", {"seat": 1, "wants": room.main}, 201)
    seat = room.call()["seat"]
    (moved,) = floor.play(room.main, f"sit {seat}")["seats"]
    assert (moved["seat"], moved["stack"], room.listed()) == (seat, 5000, [])


def test_a_called_walk_in_who_shows_a_card_is_one_player(room, host, floor, member, clock):
    room.sit(room.other, "RE")
    clock.wait(minutes=30)
    host.post(f"tables/{room.other}/change-requests", {"seat": 1}, 201)
    room.call()
    (seat,) = floor.play(room.main, f"sit 1 member={member} was_called=true")["seats"]
    assert (seat["stack"], room.names(room.other), room.listed()) == (5000, {}, [])
    assert host.get(f"players/{member}")["minutes_played"] == 30


def test_a_player_with_two_places_is_called_once(room, floor, member):
    duplicate = floor.post("players", {"name": ROSA, "number": "777"}, 201)["id"]
    room.join("5", "777", "ZQ")
    floor.post(f"players/{member}/merges", {"duplicate": duplicate, "reason": "Lost card"})
    first = room.call()
    assert room.call(room.other)["name"] == "ZQ"
    room.step(first["id"], "seat")
    assert room.listed() == ["ZQ"]


def test_a_mover_is_not_taken_out_of_a_hand(room, host, floor, dealer, manager, clock):
    room.sit(room.other, "Mover", "Stays")
    host.post(f"tables/{room.other}/change-requests", {"seat": 1}, 201)
    room.call()
    floor.play(room.other, "start_hand")
    tablet = Tablet(room.main, dealer, manager)
    assert "seat 1 at Other" in tablet.tap("sit 1").json()["detail"]
    assert tablet.send_queued("sit 1", clock.now)
    assert (room.names(), room.names(room.other)[1], room.listed()) == (
        {1: None},
        "Mover",
        ["Mover"],
    )


def test_a_refused_batch_leaves_the_mover_where_they_were(room, host, floor):
    room.sit(room.other, "Mover")
    host.post(f"tables/{room.other}/change-requests", {"seat": 1}, 201)
    room.call()
    batch = {"commands": [{"type": "sit", "seat": 1}, {"type": "stand", "seat": 2}]}
    assert floor.send(room.main, batch).status_code == 409
    assert (room.names(), room.names(room.other), room.listed()) == ({}, {1: "Mover"}, ["Mover"])


def test_undoing_a_seating_gives_the_called_player_their_place_back(room, dealer):
    room.join("A", "B")
    room.call()
    dealer.play(room.main, "take_table; sit 1")
    assert (room.names(), room.listed()) == ({1: "A"}, ["B"])
    dealer.play(room.main, "undo_tap")
    assert (room.names(), room.listed()) == ({}, ["A", "B"])


def test_a_visit_follows_a_member_who_swipes_after_their_table_broke(room, host, floor, member):
    room.sit(room.other, "00005")
    before = seat_of(host, room.other)
    floor.post(f"tables/{room.other}/break")
    (after,) = floor.play(room.main, 'sit 2 player="00005"')["seats"]
    assert (after["visit"], after["stack"], room.listed()) == (before["visit"], 5000, [])


def test_a_card_given_later_gets_the_whole_visit(room, host, dealer, manager, member, clock):
    room.sit(room.other, "RE")
    clock.wait(minutes=30)
    host.post(f"tables/{room.other}/moves", {"seat": 1, "to_table": room.main, "to_seat": 1})
    clock.wait(minutes=10)
    tablet = Tablet(room.main, dealer, manager)
    (match,) = tablet.get("tablet/players?typed=5")["results"]
    assert match == {"id": member, "name": ROSA, "card_ends": "0005", "has_the_card": True}
    named = {"badge": tablet.badge, "seat": 1, "member": member}
    tablet.post("tablet/seated-players", named)
    assert (room.names(), host.get(f"players/{member}")["minutes_played"]) == ({1: ROSA}, 40)
    other = host.post("players", {"name": "Uno Example"}, 201)["id"]
    tablet.post("tablet/seated-players", named | {"member": other}, 409)
    host.post(f"tables/{room.main}/seated-players", {"seat": 1, "name": "RE"})
    assert (room.names(), host.get(f"players/{member}")["minutes_played"]) == ({1: "RE"}, 0)
    tablet.tap("leave_table")
    assert tablet.request("GET", "tablet/players?typed=rosa").status_code == 403


def test_a_search_finds_any_part_of_a_name_and_follows_changes(host):
    added = ("Diana Peña", "Ana O'Ejemplo", "Bo Li", '100% "Ana"')
    ids = [host.post("players", {"name": name}, 201)["id"] for name in added]
    assert names(host, "players?words=ana") == ["Diana Peña", "Ana O'Ejemplo", '100% "Ana"']
    assert names(host, "players?words=PENA+di") == ["Diana Peña"]
    assert names(host, "players?words=oejem") == names(host, "players?words=jemp") == [added[1]]
    assert names(host, "players?words=li") == ["Bo Li"]
    first = host.get("players?words=ana&limit=2")
    assert (len(first["results"]), names(host, first["next"])) == (2, ['100% "Ana"'])
    assert names(host, "players/matches?typed=ana")[-1] == "Diana Peña"
    host.patch(f"players/{ids[0]}", {"name": "Dora Example"})
    assert (names(host, "players?words=diana"), names(host, "players?words=dora")) == (
        [],
        ["Dora Example"],
    )


def test_a_merge_keeps_the_visits_the_cards_and_the_exclusion(
    room, floor, manager, member, clock, page
):
    details = {"name": "R. Ejemplo", "number": "777", "born": "1980-12-31"}
    duplicate = floor.post("players", details, 201)["id"]
    room.sit(room.main, "00005", "777")
    merge = {"duplicate": duplicate, "reason": "Lost card"}
    assert floor.post(f"players/{member}/merges", merge, 409)["code"] == "already_seated"
    clock.wait(minutes=10)
    floor.play(room.main, "stand 1; stand 2")
    floor.patch(f"players/{duplicate}", {"excluded": True, "why_excluded": "Asked to be"})
    merged = floor.post(f"players/{member}/merges", merge)
    assert (merged["born"], merged["excluded"], merged["minutes_played"]) == (
        "1980-12-31",
        True,
        21,
    )
    assert floor.get(f"players/{duplicate}") == merged
    assert floor.get("players")["results"] == floor.get("players?words=777")["results"] == [merged]
    for who in ({"player": "777"}, {"member": duplicate}, {"player": "R Ejemplo"}):
        assert floor.refused(room.main, {"type": "sit", "seat": 1, **who}) == (409, "excluded")
    assert floor.post(f"players/{member}/merges", merge, 400)["field"] == "duplicate"
    said = "Players merged · Rosa Ejemplo The duplicate: R. Ejemplo (777) Reason: Lost card"
    assert said in page(manager, "/journal")


def test_players_with_different_birth_dates_are_not_merged(floor):
    one, two = (
        floor.post("players", {"name": ROSA, "born": born}, 201)["id"]
        for born in ("1980-01-01", "1990-01-01")
    )
    assert (
        "birth"
        in floor.post(f"players/{one}/merges", {"duplicate": two, "reason": "x"}, 400)["detail"]
    )


@pytest.mark.parametrize(
    ("path", "body", "doubt"),
    [
        ("players", {"name": "Uno Example", "born": "2062-03-04"}, "is in the future"),
        ("players", {"name": "Uno Example", "born": "2015-03-04"}, "11 years old"),
        ("players", {"name": "ejemplo, rosa"}, "Rosa Ejemplo (00005) is in the directory"),
        ("players", {"name": "Uno Example", "number": "5"}, "nearly the same card"),
        ("tables", {"name": "MAIN", "rule_set": "STAKES"}, "a table named Main"),
        ("waits/several", {"name": "zq", "rule_sets": ["STAKES"]}, "ZQ is on the list for 4/8"),
        ("staff", {"username": "x", "name": "Test host1", "roles": ["host"]}, "on the staff"),
    ],
)
def test_a_page_is_asked_about_a_likely_mistake_and_a_program_is_not(
    room, manager, member, stakes, path, body, doubt
):
    room.join("ZQ")
    body = json.loads(json.dumps(body).replace('"STAKES"', str(stakes)))
    asked = manager.post(f"{path}?ask=true", body, 409)
    assert (asked["code"], doubt in asked["detail"]) == ("needs_confirmation", True)
    manager.post(path, body, 201)


def test_a_retry_is_not_asked_about_its_own_first_try(room, floor, member):
    body = {"name": "Uno Example", "born": "1980-12-31"}
    assert [floor.request("POST", "players?ask=true", body, "k").status_code for _ in "12"] == [
        201
    ] * 2
    floor.patch(f"players/{member}?ask=true", {"name": ROSA, "number": "00005"})
    floor.patch(f"tables/{room.main}?ask=true", {"name": "Main"})
    floor.patch(f"tables/{room.main}?ask=true", {"name": "other"}, 409)


@pytest.fixture
def played(room, host, floor, dealer, manager, member, clock):
    """Let the member play across the end of a gaming day, with a move, a ruling and a warning."""
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    clock.set("2026-06-11T04:58-07:00")
    room.sit(room.other, "Other Example", "00005")
    dealer.play(room.other, "take_table; start_hand")
    floor.play(room.other, 'misdeal reason="Boxed"')
    call = dealer.post(f"tables/{room.other}/calls", {"reason": "conduct"}, 201)["id"]
    options = floor.post(f"calls/{call}/claim")["options"]
    command = next(o["command"] for o in options if (o["name"], o["seat"]) == ("warning", 2))
    floor.post(f"calls/{call}/ruling", {"command": command, "reason": "Threw cards"})
    clock.wait(minutes=45)
    host.post(f"tables/{room.other}/moves", {"seat": 2, "to_table": room.main, "to_seat": 1})
    clock.wait(minutes=45)
    floor.play(room.main, "stand 1")


def test_a_players_page_has_visits_hours_and_for_the_floor_rulings(
    played, page, floor, host, member
):
    shown = page(floor, f"/players/{member}")
    assert "Visits: 1 · Time played 1 h 30 min" in shown
    assert "2026-06-10 Other · Seat 2 5:00 AM" in shown
    assert ("Warning Threw cards" in shown, "Boxed" in shown) == (True, True)
    assert "Threw cards" not in page(host, f"/players/{member}")
    assert "Tiempo" in page(floor, f"/players/{member}", "es")


def test_the_hours_export_cuts_a_visit_at_the_periods_end(played, auditor, floor, member):
    floor.patch(f"players/{member}", {"name": "=Rosa"})

    def rows(query):
        text = auditor.get(f"players/hours.csv?{query}").content.decode("utf-8-sig")
        return [row[:5] for row in csv.reader(io.StringIO(text))][1:]

    assert rows("day=2026-06-10") == [["'=Rosa", "00005", "1", "1.0", "60"]]
    assert rows("day=2026-06-11") == [["'=Rosa", "00005", "1", "0.5", "30"]]
    assert rows("day=2026-06-10&last_day=2026-06-11")[0][2:] == ["1", "1.5", "90"]
    assert rows("day=2026-06-12") == []


def test_a_players_export_is_signed_and_has_only_their_own(played, auditor, member):
    data = auditor.get(f"players/{member}/bundle.zip").content
    assert [*Bundle(io.BytesIO(data)).alterations()] == []
    zipped = zipfile.ZipFile(io.BytesIO(data))
    rows = json.loads(zipped.read("player.json"))
    counts = {
        name: len(rows[name]) for name in ("seats", "hands", "incidents", "rulings", "journal")
    }
    assert counts == {"seats": 2, "hands": 1, "incidents": 1, "rulings": 1, "journal": 1}
    assert rows["ledger"][0]["amount"] == 5000
    assert "Threw cards" in pdf_text(zipped.read("player.pdf"))
    assert b"Other Example" not in zipped.read("player.json")
    assert auditor.get("journal")["results"][0]["body"]["file"] == f"player-{member}.zip"
