"""Tests reading a showdown and picking a hand up at a table that logs one touch a hand."""

import pytest
from django.utils import timezone

from floor.audit.audits import catch_up
from floor.proof.verification import check_database
from tests.room.conftest import Tablet, balances
from tests.support import pdf_text

FLUSH = {"seat": 1, "cards": ["2c", "4c", "6c", "Jc", "Kc"]}
FULL_HOUSE = {"seat": 2, "cards": ["Ad", "Ah", "As", "7d", "7h"]}
READING = {"type": "read_showdown", "hands": [FLUSH, FULL_HOUSE]}
PICK_UP = {
    "type": "pick_up",
    "street": 4,
    "pots": [{"amount": 2600}],
    "seats": {
        "1": {"cards": ["??", "6c", "Jc", "4c"], "bet": 800},
        "3": {"cards": ["Jk", "6s", "3d", "??"], "wild": True},
    },
}
START = {"type": "start_hand"}


@pytest.fixture
def table(dealer, floor):
    table = floor.open_table(recording="summary", collection=100)
    dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 10000")
    return table


def check(auditor, hand, code):
    catch_up(hand["table"])
    found = auditor.get(f"hands/{hand['id']}/audit")["checks"]
    return next((one["result"], one["detail"]) for one in found if one["code"] == code)


def report_of(auditor, hand):
    return pdf_text(auditor.get(f"hands/{hand['id']}/report.pdf").content)


def test_any_member_of_staff_has_a_showdown_read_and_nothing_is_recorded(host, floor, table):
    before = floor.get(f"tables/{table}")
    reading = host.post("showdowns", {"game": "mexican_poker", "hands": [FLUSH, FULL_HOUSE]})
    assert reading["winners"] == [1]
    assert reading["verdict"] == "Seat 1 wins: a flush beats a full house"
    assert reading["hands"]["2"] == {
        "kind": "full_house", "name": "Aces full of sevens", "cards": FULL_HOUSE["cards"]
    }  # fmt: skip
    assert "flush, full house" in reading["rule"]["text"]
    assert floor.get(f"tables/{table}") == before


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"game": "bridge"}, "game"),
        ({"game": "cassino"}, "game"),
        ({"hands": [FLUSH, FLUSH | {"seat": 2}]}, "hands[1].cards"),
        ({"hands": [FLUSH | {"cards": ["9c"]}]}, "hands[0].cards"),
        ({"rules": {"chip": 0}}, "rules.chip"),
    ],
)
def test_a_showdown_that_cannot_be_read_names_its_fault(dealer, body, field):
    good = {"game": "mexican_poker", "hands": [FLUSH, FULL_HOUSE]}
    assert dealer.post("showdowns", good | body, 400)["field"] == field


@pytest.mark.parametrize(("winner", "result"), [(1, "pass"), (2, "fail")])
def test_the_audit_checks_the_winner_against_the_reading(dealer, auditor, table, winner, result):
    dealer.play(table, f"next_hand winner={winner}")
    hand = dealer.play(table, [READING])["hand"]
    assert check(auditor, hand, "winner")[0] == result
    assert "a flush beats a full house" in report_of(auditor, hand)


def test_a_reading_is_undone_alone_and_the_audit_remembers_it(dealer, auditor, table):
    dealer.play(table, "next_hand winner=2")
    dealer.play(table, [READING])
    hand = dealer.play(table, "undo_tap")["hand"]
    assert (hand["phase"], "showdown" in hand) == ("complete", False)
    result, detail = check(auditor, hand, "corrections")
    assert (result, "gave the pot to seat 1" in detail) == ("fail", True)


def test_a_reading_shows_a_jackpot(dealer, floor, manager, table):
    qualifier = {"game": "mexican_poker", "kind": "beaten", "at_least": "full_house"}
    manager.post("funds", {"name": "Bad beat", "percent": 100, "qualifiers": [qualifier]}, 201)
    dealer.play(table, [{"type": "next_hand", "winner": 1}, READING])
    assert [call["reason"] for call in floor.get("calls")["results"]] == ["jackpot"]
    assert "Hold the cards" in Tablet(table, dealer, manager).screen["prompt"]


def test_a_picked_up_hand_is_played_out_audited_and_reported(dealer, auditor, table, audit):
    assert dealer.play(table, [START, PICK_UP])["hand"]["to_act"] == 3
    hand = dealer.play(table, "fold 3; push")["hand"]
    assert (hand["recording"], hand["picked_up"]) == ("picked_up", {"street": 4, "unseen": 2300})
    assert audit() == ("partial", [])
    assert balances(auditor)[f"box:{table}"] == 300
    assert auditor.get("hands?recording=picked_up")["results"][0]["id"] == hand["id"]
    assert "Nobody logged what came before" in report_of(auditor, hand)


def test_a_running_hand_is_filed_as_picked_up(dealer, auditor, table):
    dealer.play(table, [START])
    dealer.play(table, [PICK_UP])
    assert [hand["recording"] for hand in auditor.get("hands")["results"]] == ["picked_up"]
    assert [*check_database()] == []


def test_the_call_that_waits_turns_to_the_hand_that_is_picked_up(dealer, floor, table):
    dealer.play(table, "next_hand")
    call = dealer.post(f"tables/{table}/calls", {"reason": "mucked_hand"}, 201)["id"]
    floor.post(f"calls/{call}/claim")
    hand = floor.play(table, [START, PICK_UP])["hand"]
    waiting = floor.get(f"calls/{call}")
    assert waiting["hand"] == hand["id"]
    assert any(option["preview"] for option in waiting["options"])


def test_undoing_a_pick_up_leaves_no_hand_running_and_the_stacks_counted(dealer, table, audit):
    before = dealer.get(f"tables/{table}")["seats"]
    dealer.play(table, [START, PICK_UP])
    after = dealer.play(table, "undo_tap")
    assert (after["hand"]["undone"], after["seats"]) == (True, before)
    assert audit()[1] == []


def test_no_cards_are_entered_where_the_room_forbids_them(dealer, manager, table):
    manager.patch("room", {"cards_live": False})
    assert dealer.play(table, "next_hand")["cards_in_a_hand"] == 0
    for batch in ([READING], [START, PICK_UP]):
        assert dealer.refused(table, {"commands": batch}) == (409, "cards_forbidden")


def test_only_an_offline_tablet_marks_a_misdeal_without_the_floor(dealer, manager, table, audit):
    dealer.play(table, "start_hand")
    assert dealer.refused(table, "mark_misdeal") == (403, "forbidden")
    assert Tablet(table, dealer, manager).send_queued("mark_misdeal", timezone.now())
    hand = dealer.get(f"tables/{table}")["hand"]
    assert (hand["phase"], hand["house"]) == ("misdeal", 0)
    assert audit() == ("exceptions", ["rulings"])


def test_the_tablet_lists_its_latest_hands_and_entries(dealer, floor, manager, table):
    tablet = Tablet(table, dealer, manager)
    seated = tablet.get("tablet")["entry"]
    for step in ("next_hand winner=1 split=[3] pot=4600", "fill amount=50000", "undo_tap"):
        dealer.play(table, step)
    floor.play(table, 'start_hand; misdeal reason="Boxed"')
    assert [line["words"] for line in tablet.get(f"tablet/latest?after={seated}")["results"]] == [
        "Test floor1 ruled: Misdeal",
        "Hand 2: misdeal, and all money goes back",
        "Taken back: Fill: $500",
        "Fill: $500",
        "Hand 1: seats 1 and 3 split $46",
    ]


def test_a_new_room_is_discreet(dealer, manager, table):
    tablet = Tablet(table, dealer, manager)
    assert tablet.get("tablet")["discreet"]
    assert manager.patch("room", {"discreet": False})["discreet"] is False
    assert not tablet.get("tablet")["discreet"]
