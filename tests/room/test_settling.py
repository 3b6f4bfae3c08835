"""Test rulings with no call, the order of rulings, and adjustments that settle or are reversed."""

import pytest

from floor.audit.audits import catch_up
from floor.proof.verification import check_database
from tables.models import Entry
from tests.support import DEALT, WON

REPAID = {"reason": "Goodwill", "amounts": {"1": -300, "2": 300}}


@pytest.fixture(autouse=True)
def verify_afterward(db):
    yield
    assert list(check_database()) == []


@pytest.fixture
def hand(dealer, table):
    return dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]


def claimed(dealer, floor, table, reason):
    call = dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)
    return floor.post(f"calls/{call['id']}/claim")


@pytest.mark.parametrize(
    ("play", "reason", "first"),
    [
        ("bet 2 400; mucked 3", "mucked_hand", "retrieve"),
        ("bet 2 400; mucked 3; call 1; deal 1 2c", "mucked_hand", "play_stands"),
        ("", "misdeal", "misdeal"),
        ("bet 2 400; call 3; call 1", "misdeal", "play_stands"),
        ("bet 2 400", "dispute", "play_stands"),
        ("bet 2 400", None, "play_stands"),
    ],
)
def test_the_likely_ruling_comes_first(dealer, floor, table, play, reason, first):
    dealer.play(table, f"start_hand; {DEALT} {play}")
    assert claimed(dealer, floor, table, reason)["options"][0]["name"] == first


def test_looking_at_a_hands_rulings_records_nothing_and_ruling_needs_no_call(dealer, floor, table):
    hand = dealer.play(table, f"start_hand; {DEALT}")["hand"]["id"]
    entries = Entry.objects.count()
    options = floor.get(f"hands/{hand}/desk")["options"]
    command = next(one["command"] for one in options if one["name"] == "misdeal")
    assert floor.post(f"hands/{hand}/preview", {"command": command})["moves"]
    assert Entry.objects.count() == entries
    ruling = floor.post(f"hands/{hand}/ruling", {"reason": "Seen", "command": command}, 201)
    assert (ruling["label"], ruling["call"], floor.get("calls")["results"]) == ("Misdeal", None, [])
    assert floor.post(f"hands/{hand}/ruling", {"reason": "Twice", "command": command}, 409)


def test_whoever_dealt_a_hand_cannot_rule_on_it_without_a_call_either(floor, table):
    hand = floor.play(table, "take_table; next_hand")["hand"]["id"]
    assert floor.get(f"hands/{hand}/desk")["barred"]
    floor.post(f"hands/{hand}/ruling", {"reason": "Seen"}, 403)


def test_an_adjustment_resolves_its_call(dealer, floor, table, hand):
    call = claimed(dealer, floor, table, "dispute")["id"]
    floor.post(f"hands/{hand}/adjustments", REPAID | {"call": call}, 201)
    settled = floor.get(f"calls/{call}")
    assert (settled["status"], settled["ruling"]["label"]) == ("resolved", "Adjustment")
    floor.post(f"hands/{hand}/adjustments", REPAID | {"call": call}, 409)
    assert len(floor.get(f"hands/{hand}/adjustments")["results"]) == 1


def test_a_large_adjustment_frees_the_table_while_it_waits(dealer, floor, manager, table, hand):
    call = claimed(dealer, floor, table, "dispute")["id"]
    large = {"reason": "Goodwill", "amounts": {"house": -50000, "1": 50000}, "call": call}
    pending = floor.post(f"hands/{hand}/adjustments", large, 201)
    assert floor.get(f"calls/{call}")["status"] == "resolved"
    manager.post(f"adjustments/{pending['id']}/decision", {"approve": True})
    assert floor.get(f"calls/{call}")["ruling"]["by"]["username"] == "manager1"


def test_an_adjustment_settles_no_call_about_another_hand(dealer, floor, table, hand):
    dealer.play(table, "next_hand")
    call = claimed(dealer, floor, table, "dispute")["id"]
    assert floor.post(f"hands/{hand}/adjustments", REPAID | {"call": call}, 400)["field"] == "call"


def test_an_overturned_adjustment_is_reversed_once(floor, manager, table, hand, page):
    stacks = [seat["stack"] for seat in floor.get(f"tables/{table}")["seats"]]
    made = floor.post(f"hands/{hand}/adjustments", REPAID, 201)
    (ruling,) = floor.get("rulings")["results"]
    appeal = floor.post(f"rulings/{ruling['id']}/appeal", {"reason": "Unfair"}, 201)["id"]
    manager.post(f"calls/{appeal}/claim")
    manager.post(f"calls/{appeal}/ruling", {"reason": "Wrong", "command": {"type": "overturn"}})
    (listed,) = floor.get(f"hands/{hand}/adjustments")["results"]
    assert (made["overturned"], listed["overturned"], listed["reversible"]) == (False, True, True)

    reversal = f"adjustments/{made['id']}/reversal"
    assert manager.post(reversal, {"reason": "Overturned on appeal"}, 201)["reverses"] == made["id"]
    assert manager.post(reversal, {"reason": "Twice"}, 409)["code"] == "not_reversible"
    assert [seat["stack"] for seat in floor.get(f"tables/{table}")["seats"]] == stacks
    log = page(floor, "/floor/log")
    assert "Adjustment · Seat 1 -$3 and seat 2 +$3. Goodwill" in log
    assert "Overturned · Wrong" in log
    assert floor.get("rulings?words=overturned wrong")["results"][0]["overturns"]


def test_an_exception_leaves_whoever_adjusts_its_hand(dealer, floor, auditor, table):
    hand = dealer.play(table, f'start_hand; {WON} push paid={{"1":300}}')["hand"]["id"]
    catch_up(table)
    (exception,) = auditor.get("exceptions")["results"]
    auditor.post(f"exceptions/{exception['id']}/steps", {"step": "assign", "to": "floor1"})
    floor.post(f"hands/{hand}/adjustments", REPAID, 201)
    assert auditor.get(f"exceptions/{exception['id']}")["assigned_to"] is None


def test_backing_out_of_video_entry_leaves_no_hand(dealer, floor, table, page):
    summary = dealer.play(table, "next_hand")["hand"]["id"]
    video = floor.post(f"hands/{summary}/reconstructions", status=201)
    for step in ("", "undo_tap"):
        if step:
            floor.play(video["table"], step)
        assert [one["id"] for one in floor.get("hands")["results"]] == [summary]
        assert "from video" not in page(floor, "/floor/hands")


def test_a_ruling_from_video_is_logged_under_its_summary(client, dealer, floor, table, page):
    summary = dealer.play(table, "next_hand; next_hand")["hand"]["id"]
    video = floor.post(f"hands/{summary}/reconstructions", status=201)
    floor.play(video["table"], 'foul 1 reason="Seen"')
    assert "Table 1 · Hand 2, from video" in page(floor, f"/floor/log?table={table}")
    assert f'href="/hands/{video["hand"]}"' in client.get("/floor/log").text
