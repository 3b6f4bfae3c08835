"""Test the settings that a manager changes, and their effect at the tables."""

import pytest

from floor.proof.verification import check_database
from tests.room.conftest import Caller
from tests.support import DEALT, RULES, WON


@pytest.fixture
def table(dealer, floor, stakes):
    table = floor.post("tables", {"name": "Table 1", "rule_set": stakes}, 201)["id"]
    dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 10000")
    return table


def test_a_change_of_rules_takes_effect_at_the_next_hand(dealer, manager, stakes, table, audit):
    dealer.play(table, f"start_hand; {DEALT}")
    higher = {"rules": {"small_bet": 1000, "big_bet": 2000}, "fees": None}
    assert [v["version"] for v in manager.patch(f"rule-sets/{stakes}", higher)["versions"]] == [
        1,
        2,
    ]
    assert len(manager.patch(f"rule-sets/{stakes}", higher)["versions"]) == 2
    assert dealer.play(table, "bet 2 400; fold 3; fold 1; push")["hand"]["house"] == 300
    assert audit() == ("clean", [])
    hand = dealer.play(table, "next_hand")["hand"]
    record = manager.get(f"hands/{hand['id']}/record")
    assert (hand["house"], record["rules"]["small_bet"], record["rule_set"]["version"]) == (
        0,
        1000,
        2,
    )
    assert [*check_database()] == []


def test_a_larger_chip_asks_for_a_recount(dealer, manager, stakes, table):
    dealer.play(table, "set_stack 1 10100")
    manager.patch(
        f"rule-sets/{stakes}",
        {"rules": {"small_bet": 500, "big_bet": 1000, "chip": 500}, "fees": None},
    )
    assert "Recount seat 1" in dealer.send(table, "start_hand").json()["detail"]


def test_a_closed_table_can_open_with_another_game(dealer, floor, manager, table, audit):
    cassino = manager.post("rule-sets", {"name": "Cassino", "game": "cassino"}, 201)["id"]
    poker = dealer.play(table, "start_hand")["hand"]["id"]
    assert floor.patch(f"tables/{table}", {"open": False}, 409)["code"] == "hand_running"
    dealer.play(table, f"{WON} push")
    assert floor.patch(f"tables/{table}", {"rule_set": cassino}, 400)["field"] == "rule_set"
    closed = floor.patch(f"tables/{table}", {"open": False})
    assert (closed["seats"], closed["dealer"], closed["allowed"]) == ([], None, [])
    assert floor.refused(table, "sit 1") == (409, "table_closed")
    opened = floor.patch(f"tables/{table}", {"open": True, "rule_set": cassino})
    assert (opened["game"], opened["size"], opened["hand"]) == ("cassino", 4, None)
    assert dealer.play(table, "take_table; sit 1; sit 2; next_hand")["hand"]["number"] == 2
    floor.post(
        f"hands/{poker}/adjustments", {"reason": "Short", "amounts": {"1": 100, "2": -100}}, 201
    )
    assert audit() == ("partial", [])
    games = [(hand["game"], hand["audit"]) for hand in floor.get("hands")["results"]]
    assert (games, [*check_database()]) == (
        [("cassino", "partial"), ("mexican_poker", "clean")],
        [],
    )


def test_a_rule_set_in_use_is_not_retired(floor, manager, stakes, table):
    assert manager.patch(f"rule-sets/{stakes}", {"active": False}, 400)["field"] == "active"
    floor.patch(f"tables/{table}", {"open": False})
    manager.patch(f"rule-sets/{stakes}", {"active": False})
    assert floor.patch(f"tables/{table}", {"open": True}, 400)["field"] == "rule_set"


def test_every_change_is_in_the_journal_and_no_secret_is(manager, dealer, stakes, table):
    before = len(manager.get("journal")["results"])
    manager.patch("room", {"name": "Demo room", "day_begins": 4})
    manager.patch(f"rule-sets/{stakes}", {"rules": RULES | {"ante": 200}})
    manager.patch(f"tables/{table}", {"recording": "summary"})
    manager.patch(f"staff/{dealer.person.pk}", {"pin": "9173", "licence_expires": "2027-01-31"})
    entries = manager.get("journal")["results"][:-before]
    assert [(one["kind"], one["by"]) for one in entries[::-1]] == [
        (kind, "manager1")
        for kind in ("room_changed", "rule_set_changed", "table_changed", "person_changed")
    ]
    assert (entries[0]["body"]["pin"], entries[0]["body"]["licence_expires"]) == (
        "set",
        "2027-01-31",
    )


def test_a_dealer_takes_only_the_games_that_they_may_deal(manager, relief, table):
    manager.patch(f"staff/{relief.person.pk}", {"games": ["cassino"]})
    assert relief.refused(table, "take_table") == (403, "forbidden")
    manager.patch(f"staff/{relief.person.pk}", {"games": []})
    assert relief.play(table, "take_table")["dealer"] == "dealer2"


def test_the_currency_is_in_every_sentence_and_is_fixed_by_the_first_hand(dealer, manager, table):
    manager.patch("room", {"currency": "EUR"})
    assert (
        dealer.play(table, f"start_hand; {DEALT}")["hand"]["prompt"] == "Seat 2 must open: €4 or €8"
    )
    assert manager.patch("room", {"currency": "USD"}, 400)["field"] == "currency"


def test_deactivation_ends_a_sign_in_at_once(client, manager):
    leaver = Caller("leaver", "floor")
    client.force_login(leaver.person)
    assert client.get("/seating").status_code == 200
    manager.patch(f"staff/{leaver.person.pk}", {"active": False})
    assert (client.get("/seating").status_code, client.get("/api/v1/me").status_code) == (302, 401)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_page_opens_and_typed_text_stays_text(
    client, manager, floor, stakes, table, language
):
    name = "<i>Peña</i>"
    manager.patch("room", {"name": name, "public_board": True})
    manager.patch(f"rule-sets/{stakes}", {"name": name})
    floor.patch(f"tables/{table}", {"name": name})
    person = manager.patch(f"staff/{floor.person.pk}", {"name": name})["id"]
    player = floor.post("players", {"name": name}, 201)["id"]
    string = floor.post("strings", {"name": name, "stops": [table, None]}, 201)["id"]
    floor.post("waits", {"rule_set": stakes, "player": player}, 201)
    floor.play(table, "hold 1; fill amount=100")
    floor.post("timecards", {"punch": "in"})
    client.force_login(manager.person)
    for page in [
        *("setup", "setup/games", f"setup/games?edit={stakes}", f"setup/tables?edit={table}"),
        *(f"setup/staff?edit={person}", "seating", f"seating/{table}", f"players/{player}"),
        *("rotation", f"rotation/strings?edit={string}", "slips", "board", "players", "timecards"),
    ]:
        html = client.get(f"/{page}", headers={"Accept-Language": language}).content.decode()
        assert ("&lt;i&gt;Peña" in html, "<i>" in html) == (True, False), page
