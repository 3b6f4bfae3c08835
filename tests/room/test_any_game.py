"""Test tables of a game that the room names, and tables that are in a tournament."""

import pytest

from dealing import replay
from floor.proof.verification import check_database
from tests.room.conftest import Tablet, balances
from tests.support import pdf_text

TEN_SEATS = "; ".join(f"sit {seat} 10000" for seat in range(1, 11))
BY_TIME = {"per": "half_hour", "rates": [{"players": 2, "amount": 600}]}
FROM_THE_POT = {"per": "pot", "rates": [{"players": 2, "amount": 500, "reduced": 100}]}


@pytest.fixture(autouse=True)
def verify_afterward(db):
    yield
    assert list(check_database()) == []


@pytest.fixture
def holdem(dealer, floor):
    table = floor.open_table(game="other", title="Hold'em 4/8", collection=100)
    dealer.play(table, f"take_table; {TEN_SEATS}")
    return table


def new_table(floor, **fields):
    new = {"name": "Table 2", "game": "other", "rules": {"title": "Omaha"}}
    return floor.request("POST", "tables", new | fields)


def test_a_hand_is_one_touch_and_is_collected_audited_and_reported(dealer, floor, audit, holdem):
    view = dealer.play(holdem, "next_hand winner=10 pot=4000")
    hand = view["hand"]
    assert (view["recording"], view["size"], hand["house"]) == ("summary", 10, 1000)
    assert audit(holdem) == ("partial", [])
    assert replay(floor.get(f"hands/{hand['id']}/record"))["net"] == hand["net"]
    assert floor.get("report")["collection"][str(holdem)]["recorded"] == 1000
    assert "Hold'em 4/8" in pdf_text(floor.get(f"hands/{hand['id']}/report.pdf").content)
    assert floor.get("console")["tables"][-1]["game"] == "Hold'em 4/8"


def test_it_never_logs_in_full(floor, holdem):
    assert floor.patch(f"tables/{holdem}", {"recording": "full"})["recording"] == "summary"
    assert floor.refused(holdem, "deal 1 Kd") == (400, "invalid")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"size": 1}, "size"),
        ({"size": 11}, "size"),
        ({"rules": {}}, "rules.title"),
        ({"rules": {"title": " "}}, "rules.title"),
    ],
)
def test_it_needs_a_title_and_two_to_ten_seats(floor, fields, field):
    assert new_table(floor, **fields).json()["field"] == field


def test_it_has_no_eleventh_seat(floor, holdem):
    assert floor.refused(holdem, "sit 11") == (409, "no_such_seat")
    assert floor.patch(f"tables/{holdem}", {"size": 11}, 400)["field"] == "size"


def test_its_pot_pays_a_full_or_a_modified_drop(floor, audit):
    table = new_table(floor, fees=FROM_THE_POT).json()["id"]
    floor.play(table, "sit 1; sit 2")
    taps = ("next_hand", "next_hand reduced=true", "next_hand pot=300")
    assert [floor.play(table, tap)["hand"]["house"] for tap in taps] == [500, 100, 300]
    assert audit(table) == ("partial", [])


@pytest.mark.parametrize("ending", ["misdeal", "void"])
def test_a_hand_that_is_called_off_gives_all_money_back(dealer, floor, audit, holdem, ending):
    dealer.play(holdem, "start_hand")
    view = floor.play(holdem, f'{ending} reason="Seen"')
    assert {seat["stack"] for seat in view["seats"]} == {10000}
    assert (view["hand"]["house"], audit(holdem)[1]) == (0, [])


def test_undo_takes_a_hand_back(dealer, holdem, auditor):
    dealer.play(holdem, "next_hand winner=1")
    assert dealer.play(holdem, "undo_tap")["hand"]["undone"]
    assert balances(auditor, "account=box").get(f"box:{holdem}") is None


def test_a_tournament_takes_no_collection_and_its_downs_count(clock, dealer, floor, manager, audit):
    table = new_table(floor, fees=BY_TIME).json()["id"]
    tablet = Tablet(table, dealer, manager)
    floor.patch(f"tables/{table}", {"tournament": True})
    dealer.play(table, "sit 1; sit 2; next_hand")
    assert dealer.refused(table, "time_charge") == (409, "no_time_charge")
    assert (tablet.screen["time_charge"], audit(table)) == (None, ("partial", []))
    clock.wait(minutes=30)
    figures = floor.get(f"report?table={table}")
    assert figures["collection"][str(table)]["expected"] == 0
    (work,) = figures["work"].values()
    assert (work["downs"], work["tournament_downs"]) == (1, 1)

    floor.patch(f"tables/{table}", {"tournament": False})
    assert tablet.screen["time_charge"]["amount"] == 1200


def test_a_tournament_sets_the_rules_collection_aside_too(floor, audit):
    table = floor.open_table(collection=100)
    floor.patch(f"tables/{table}", {"tournament": True})
    assert floor.play(table, "sit 1; sit 2; next_hand")["hand"]["house"] == 0
    assert audit(table) == ("partial", [])


def test_tournament_chips_never_pass_for_money(floor, holdem):
    assert floor.patch(f"tables/{holdem}", {"tournament": True}, 400)["field"] == "tournament"
    table = new_table(floor, tournament=True).json()["id"]
    floor.play(table, "sit 1")
    for command in ("sit 2 5000", "add_chips 1 5000", "set_stack 1 5000"):
        assert floor.refused(table, command) == (409, "tournament")


def test_a_tournament_table_takes_nobody_from_the_list(floor, host, stakes):
    table = floor.post("tables", {"name": "Table 2", "rule_set": stakes}, 201)["id"]
    host.post("waits", {"rule_set": stakes, "name": "A"}, 201)
    host.post(f"tables/{table}/seat-calls", status=201)
    floor.patch(f"tables/{table}", {"tournament": True})
    (game,) = host.get("seating")["lists"]
    assert (game["tables"], game["waits"][0]["status"]) == ([], "waiting")
    assert host.post(f"tables/{table}/seat-calls", status=409)["code"] == "no_list"
