"""Test floor calls, rulings, appeals, and adjustments to a hand that has ended."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from dealing import replay
from floor.audit.audits import catch_up
from floor.jobs import tasks
from floor.models import Call, Ruling
from tables.history.verification import verify_table
from tables.models import Entry
from tests.room.conftest import Caller
from tests.support import DEALT, OPENED, SHOWDOWN, THIRD, WON, pdf_text

SHOWN = SHOWDOWN + "show 2 Ks; show 3 Ah; show 1 As;"


@pytest.fixture(autouse=True)
def verify_the_history_afterward(table):
    yield
    verify_table(table)


@pytest.fixture
def second_floor(db):
    return Caller("floor2", "floor")


@pytest.fixture
def claimed_call(dealer, floor, table):
    """Return a function that plays a script, calls the floor and returns the claimed call."""

    def call(script, reason="dispute", **more):
        if script:
            dealer.play(table, script)
        made = post(dealer, f"tables/{table}/calls", {"reason": reason, **more}, 201)
        return post(floor, f"calls/{made['id']}/claim")

    return call


def post(caller, path, body=None, status=200):
    response = caller.request("POST", path, body)
    assert response.status_code == status, response.content
    return response.json()


def refused(caller, path, body=None):
    """Post a request that must record nothing, and return the status and the error code."""
    entries = Entry.objects.count()
    problem = caller.request("POST", path, body).json()
    assert Entry.objects.count() == entries
    return problem["status"], problem["code"]


def option(call, name, seat=None, among="options"):
    (found,) = [one for one in call[among] if (one["name"], one["seat"]) == (name, seat)]
    return found


def rule(caller, call, command, reason="Seen"):
    return post(caller, f"calls/{call['id']}/ruling", {"reason": reason, "command": command})


def moves(preview):
    return [(move["amount"], move["where"]) for move in preview["moves"]]


def stacks(caller, table):
    return [seat["stack"] for seat in caller.get(f"tables/{table}")["seats"]]


def test_a_call_marks_its_place_and_makes_no_command_stale(dealer, table):
    view = dealer.play(table, f"start_hand; {DEALT}")
    call = post(dealer, f"tables/{table}/calls", {"reason": "misdeal"}, 201)
    assert (call["status"], call["seq"], call["hand"]) == ("open", view["seq"], view["hand"]["id"])
    assert Entry.objects.get(number=call["entry"]).kind == "call"
    assert "options" not in dealer.get(f"calls/{call['id']}")
    assert dealer.get(f"tables/{table}") == view


def test_a_misdeal_is_previewed_ruled_and_reported(claimed_call, floor, table):
    call = claimed_call(f"start_hand; {DEALT} bet 2 400; call 3", "misdeal")
    misdeal = option(call, "misdeal")
    assert [one["name"] for one in call["options"] if one["relevant"]] == ["misdeal", "play_stands"]
    assert misdeal["facts"] == [
        "Only one player has acted since the opening bet, so a misdeal is in time."
    ]
    assert moves(misdeal["preview"]) == [
        (200, "back to seat 1"), (600, "back to seat 2"), (600, "back to seat 3")
    ]  # fmt: skip
    ruled = rule(floor, call, misdeal["command"], "Two cards at once")
    assert (ruled["status"], ruled["options"]) == ("resolved", [])
    assert (ruled["ruling"]["rule"], ruled["ruling"]["rule_version"]) == ("misdeal", 1)
    assert stacks(floor, table) == [10000] * 3
    text = pdf_text(floor.get(f"hands/{call['hand']}/report.pdf").content)
    for words in (
        "The floor is called",
        "Reason: Two cards at once",
        "Rule cited, version 1: A misdeal can",
    ):
        assert words in text


def test_a_late_misdeal_needs_discretion_and_is_marked(claimed_call, floor, table):
    call = claimed_call(f"start_hand; {OPENED}", "misdeal")
    assert "misdeal" not in [one["name"] for one in call["options"]]
    late = option(call, "misdeal", among="discretion")
    assert late["facts"] == [
        "Two players have acted since the opening bet, so it is too late for a misdeal."
    ]
    plain = {"reason": "Seen", "command": {"type": "misdeal"}}
    assert refused(floor, f"calls/{call['id']}/ruling", plain) == (409, "too_late")
    assert rule(floor, call, late["command"])["ruling"]["discretion"] is True
    catch_up(table)
    assert floor.get(f"hands/{call['hand']}/audit")["status"] == "exceptions"


def test_every_irregularity_has_a_ruling(claimed_call):
    names = set()
    for script in (
        f"start_hand; {DEALT} dealer_exposed 1 2s; mucked 3",
        f"finish_as_summary; move_button 3; start_hand; {SHOWDOWN} flashed 1",
        "fold 1; fold 3",
    ):
        names |= {one["name"] for one in claimed_call(script)["options"]}
    assert names >= {
        "play_stands", "dealer_exposed", "declare_all_in", "player_exposed", "misdeal",
        "out_of_sequence_2", "out_of_sequence_5", "mucked", "foul", "retrieve", "indicated",
        "flashed", "demand_show", "rabbit_hunt", "correct_card", "void", "order_of_showing",
        "hold_pot",
    }  # fmt: skip


def test_a_preview_records_nothing(claimed_call, floor):
    call = claimed_call(f"start_hand; {THIRD} bet 2 400")
    entries = Entry.objects.count()
    command = option(call, "out_of_sequence_3")["command"] | {"cards": {"1": "3c", "2": "2c"}}
    preview = post(floor, f"calls/{call['id']}/preview", {"command": command})
    assert moves(preview) == [
        (400, "back to seat 2"),
        (1500, "in a pot: seats 1, 2 and 3"),
        (300, "to the house, as the collection"),
    ]
    wrong = {"command": command | {"cards": {"1": "Kd"}}}
    assert refused(floor, f"calls/{call['id']}/preview", wrong) == (409, "duplicate_card")
    assert (Entry.objects.count(), Ruling.objects.count()) == (entries, 0)


def test_a_ruling_on_a_hand_that_has_moved_on_is_stale(claimed_call, dealer, floor, table):
    call = claimed_call(f"start_hand; {DEALT}")
    dealer.play(table, "bet 2 400")
    path = f"calls/{call['id']}/ruling"
    for body in ({"command": option(call, "misdeal")["command"]}, {"after": call["seq"]}):
        assert refused(floor, path, {"reason": "Seen", **body}) == (409, "stale")
    dealer.play(table, "finish_as_summary; start_hand")
    assert refused(floor, path, {"reason": "Seen", "command": {"type": "void"}}) == (409, "stale")
    assert post(floor, path, {"reason": "Seen"})["ruling"]["label"] == "Play stands"


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"reason": " "},
        {"reason": "Seen", "command": {"type": "shuffle"}},
        {"reason": "Seen", "command": {"seat": 1}},
        {"reason": "Seen", "command": {"type": "stand", "seat": 1}},
        {"reason": "Seen", "command": {"commands": [{"type": "void"}]}},
        {"reason": "Seen", "command": {"type": "play_stands", "rule": "mine"}},
        {"reason": "Seen", "command": {"type": "adjust", "amounts": {"1": "all"}}},
    ],
)
def test_an_invalid_ruling_is_refused_and_the_call_stays_claimed(claimed_call, floor, body):
    call = claimed_call(f"start_hand; {DEALT}")
    assert refused(floor, f"calls/{call['id']}/ruling", body) == (400, "invalid")
    assert floor.get(f"calls/{call['id']}")["status"] == "claimed"


def test_a_call_is_claimed_once_and_ruled_once_by_its_holder(
    dealer, relief, floor, second_floor, table
):
    assert refused(relief, f"tables/{table}/calls", {"reason": "chips"}) == (403, "forbidden")
    assert refused(dealer, f"tables/{table}/calls", {"reason": "bored"}) == (400, "invalid")
    path, stands = (
        f"calls/{post(dealer, f'tables/{table}/calls', {}, 201)['id']}",
        {"reason": "Seen"},
    )
    assert refused(floor, f"{path}/ruling", stands) == (409, "not_claimed")
    assert [floor.request("POST", f"{path}/claim", key="k").status_code for _ in "12"] == [200, 200]
    assert (
        refused(second_floor, f"{path}/claim")
        == refused(floor, f"{path}/claim")
        == (409, "already_claimed")
    )
    assert (
        refused(second_floor, f"{path}/ruling", stands)
        == refused(second_floor, f"{path}/hand-on")
        == (403, "forbidden")
    )
    assert refused(floor, f"{path}/hand-on", {"to": "dealer1"}) == (400, "invalid")
    assert post(floor, f"{path}/hand-on", {"to": "floor2"})["claimed_by"]["username"] == "floor2"
    post(second_floor, f"{path}/ruling", stands)
    assert (
        refused(second_floor, f"{path}/ruling", stands)
        == refused(dealer, f"{path}/cancel")
        == (409, "already_ruled")
    )


def test_a_canceled_call_cannot_be_claimed(claimed_call, dealer, floor):
    path = f"calls/{claimed_call('')['id']}"
    assert post(floor, f"{path}/hand-on")["status"] == "open"
    assert post(dealer, f"{path}/cancel")["status"] == "cancelled"
    assert refused(floor, f"{path}/claim") == (409, "call_cancelled")


def test_nobody_claims_rules_on_or_adjusts_a_hand_that_they_dealt(
    claimed_call, floor, second_floor, table
):
    call = claimed_call("start_hand")
    floor.play(table, "take_table")
    assert floor.get(f"calls/{call['id']}")["options"] == []
    assert refused(floor, f"calls/{call['id']}/ruling", {"reason": "Mine"}) == (403, "forbidden")
    post(floor, f"calls/{call['id']}/hand-on")
    assert refused(floor, f"calls/{call['id']}/claim") == (403, "forbidden")
    floor.play(table, "finish_as_summary")
    moved = {"reason": "Mine", "amounts": {"1": 100, "2": -100}}
    assert refused(floor, f"hands/{call['hand']}/adjustments", moved) == (403, "forbidden")


def test_an_unclaimed_call_escalates_once(claimed_call, dealer, manager, table):
    claimed_call("")
    waiting = post(dealer, f"tables/{table}/calls", {"reason": "service"}, 201)["id"]
    Call.objects.update(opened_at=timezone.now() - timedelta(seconds=60))
    tasks.escalate_calls()
    assert not Entry.objects.filter(kind="call_escalated").exists()
    assert (
        manager.request("PATCH", "room", {"escalate_after": 45}).json()["approval_above"] == 20000
    )
    tasks.escalate_calls()
    tasks.escalate_calls()
    assert Entry.objects.filter(kind="call_escalated").count() == 1
    assert [call["id"] for call in manager.get("console")["calls"] if call["escalated_at"]] == [
        waiting
    ]


def test_a_direct_command_is_a_ruling_and_a_precedent(claimed_call, dealer, floor, manager, table):
    wording = {"chapter": "mexican_poker", "rule": "misdeal", "english": "Burn the deck."}
    assert post(manager, "wordings", wording, 201)["version"] == 2
    for script in (THIRD, DEALT):
        dealer.play(table, f"start_hand; {script}")
        floor.play(table, f'misdeal override reason="{len(script)}"')
    post(manager, "wordings", wording | {"english": "Keep the deck."}, 201)
    call = claimed_call(f"start_hand; {DEALT}", "misdeal")
    (precedent,) = call["precedents"]
    assert (precedent["reason"], precedent["rule_version"]) == (str(len(DEALT)), 2)
    assert (precedent["rule_text"].endswith("Burn the deck."), precedent["discretion"]) == (
        True,
        False,
    )
    assert option(call, "misdeal")["rule"]["house"] == "Keep the deck."
    assert claimed_call("", "chips")["precedents"] == []
    assert len(floor.get("rulings?words=burn+floor1")["results"]) == 2


def test_a_held_pot_is_released_while_later_hands_are_dealt(claimed_call, dealer, floor, table):
    call = claimed_call(f"start_hand; {SHOWN}")
    rule(floor, call, option(call, "hold_pot")["command"])
    assert stacks(floor, table) == [9400] * 3
    assert dealer.refused(table, "retract") == (409, "nothing_to_retract")
    assert [hand["held"] for hand in floor.get("console")["held"]] == [1500]
    catch_up(table)

    release = claimed_call("start_hand", hand=call["hand"])
    too_much = {"reason": "Seen", "command": {"type": "adjust", "amounts": {"1": 1600}}}
    assert refused(floor, f"calls/{release['id']}/ruling", too_much) == (409, "bad_amount")
    assert moves(option(release, "release")["preview"]) == [(1500, "to seat 2")]
    rule(floor, release, option(release, "release")["command"])
    dealer.play(table, "cancel_start")
    assert (stacks(floor, table), floor.get("console")["held"]) == ([9400, 10900, 9400], [])

    result = replay(floor.get(f"hands/{call['hand']}/record"))
    assert (result["held"], result["adjusted"]) == (1500, {"held": -1500, "2": 1500})
    assert sum(result["net"].values()) + result["house"] + result["held"] == 0
    catch_up(table)
    for hand, version in ((call["hand"], 2), (call["hand"] + 1, 1)):
        audit = floor.get(f"hands/{hand}/audit")
        assert (audit["status"], audit["version"]) == ("clean", version)


def test_an_adjustment_follows_the_stay_and_leaves_the_original(dealer, floor, table):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]
    path, amounts = f"hands/{hand['id']}/adjustments", {"1": 300, "2": -200, "house": -100}
    assert post(floor, path, {"reason": "Misread", "amounts": amounts}, 201)["late"] is False
    assert stacks(floor, table) == [10100, 9900, 9800]
    assert dealer.refused(table, "retract") == (409, "nothing_to_retract")
    dealer.play(table, "stand 1; sit 1 5000; start_hand; cancel_start")
    assert post(floor, path, {"reason": "Misread", "amounts": amounts}, 201)["late"] is True
    assert stacks(floor, table) == [5000, 9700, 9800]
    seen = floor.get(f"hands/{hand['id']}")
    assert (seen["net"], seen["adjusted"]) == (hand["net"], {"1": 600, "2": -400, "house": -200})
    text = pdf_text(floor.get(f"hands/{hand['id']}/report.pdf").content)
    assert "$100 -$2 $98 +$6" in text
    assert "Late: raised after the next hand began." in text


@pytest.mark.parametrize(
    ("amounts", "answer"),
    [
        ({"1": 100}, (400, "invalid")),
        ({}, (400, "invalid")),
        ({"1": 1.5, "2": -1.5}, (400, "invalid")),
        ({"1": 100, "cage": -100}, (400, "invalid")),
        ({"1": 100, "9": -100}, (409, "no_such_seat")),
        ({"1": 50, "2": -50}, (409, "bad_amount")),
        ({"1": 100, "held": -100}, (409, "bad_amount")),
    ],
)
def test_an_invalid_adjustment_is_refused(dealer, floor, table, amounts, answer):
    path = f"hands/{dealer.play(table, 'start_hand')['hand']['id']}/adjustments"
    early = {"reason": "Seen", "amounts": {"1": 100, "2": -100}}
    assert refused(floor, path, early) == (409, "hand_running")
    dealer.play(table, f"{WON} push")
    assert refused(floor, path, {"reason": "Seen", "amounts": amounts}) == answer
    assert floor.refused(table, {"type": "adjust", **early}) == (400, "invalid")


@pytest.mark.parametrize(
    ("approve", "after"), [(True, [10800, 9100, 9800]), (False, [9800, 10100, 9800])]
)
def test_a_large_adjustment_waits_for_a_manager(dealer, floor, manager, table, approve, after):
    manager.request("PATCH", "room", {"approval_above": 900})
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    made = post(
        floor,
        f"hands/{hand}/adjustments",
        {"reason": "Misread", "amounts": {"1": 1000, "2": -1000}},
        201,
    )
    assert (made["status"], stacks(floor, table)) == ("pending", [9800, 10100, 9800])
    path = f"adjustments/{made['id']}/decision"
    assert post(manager, path, {"approve": approve})["decided_by"]["username"] == "manager1"
    assert stacks(floor, table) == after
    assert refused(manager, path, {"approve": True}) == (409, "already_decided")
    assert "waits for a manager" in pdf_text(floor.get(f"hands/{hand}/report.pdf").content)


@pytest.mark.parametrize(
    ("name", "verdict", "live"),
    [
        ("uphold", "upheld", [2, 3]),
        ("take_back", "overturned", [1, 2, 3]),
        ("overturn", "overturned", [2, 3]),
    ],
)
def test_a_manager_decides_an_appeal_once_and_finally(
    claimed_call, dealer, floor, manager, table, name, verdict, live
):
    call = claimed_call(f"start_hand; {DEALT}")
    ruling = rule(floor, call, option(call, "foul", 1)["command"])["ruling"]["id"]
    dealer.play(table, "bet 2 400")
    appeal = post(floor, f"rulings/{ruling}/appeal", {"reason": "It never left the table"}, 201)
    assert refused(floor, f"rulings/{ruling}/appeal", {"reason": "Again"}) == (
        409,
        "already_appealed",
    )
    for step in ("claim", "cancel"):
        assert refused(floor, f"calls/{appeal['id']}/{step}") == (403, "forbidden")
    appeal = post(manager, f"calls/{appeal['id']}/claim")
    decision = rule(manager, appeal, option(appeal, name)["command"])
    assert decision["appeal_of"]["appeal"] == verdict
    assert floor.get(f"tables/{table}")["hand"]["live"] == live
    final = f"rulings/{decision['ruling']['id']}/appeal"
    assert refused(floor, final, {"reason": "Again"}) == (409, "appeal_is_final")
    assert f"the ruling is {verdict}" in pdf_text(
        floor.get(f"hands/{call['hand']}/report.pdf").content
    )


def test_a_manager_does_not_hear_an_appeal_from_their_own_ruling(dealer, manager, table):
    Caller("manager2", "manager")
    dealer.play(table, "start_hand")
    manager.play(table, 'void reason="Seen"')
    appeal = post(dealer, f"rulings/{Ruling.objects.get().pk}/appeal", {"reason": "Unfair"}, 201)
    for step in ("claim", "cancel"):
        assert refused(manager, f"calls/{appeal['id']}/{step}") == (403, "forbidden")


def test_the_floor_pages_search_and_escape_typed_text(
    client, claimed_call, dealer, floor, manager, table
):
    dealer.play(table, 'sit 4 player="<Peña>"; next_hand; stand 4; next_hand')
    rule(floor, claimed_call("", "conduct"), None, "Warned for <language>")
    client.force_login(manager.person, "django.contrib.auth.backends.ModelBackend")
    for query, found in {
        "player=peñ": 1,
        "player=PENA": 1,
        "player=<": 1,
        "player=peña smith": 0,
        "dealer=nobody": 0,
        "number=2": 1,
        "dealer=dealer1": 2,
        "until=2001-01-01T10:00": 0,
    }.items():
        assert client.get(f"/floor/hands?table={table}&{query}").text.count("/floor#hand/") == found
    assert "Enter a whole number" in client.get("/floor/hands?number=x").text
    for query in ("words=warned", "show=calls&words=conduct"):
        assert "Warned for &lt;language&gt;" in client.get(f"/floor/log?{query}").text
    assert "Nothing was found" in client.get("/floor/log?words=misdeal").text
    words = {"chapter": "room", "rule": "appeals", "english": "Ask <us>.", "spanish": "Pregunte."}
    manager.post("wordings", words, 201)
    assert "Ask &lt;us&gt;.</strong>" in client.get("/floor/rules").text
    assert (
        "Pregunte.</strong>" in client.get("/floor/rules", headers={"Accept-Language": "es"}).text
    )


def test_a_long_search_goes_on_with_older_hands(client, claimed_call, dealer, manager, table):
    dealer.play(table, "; ".join(["next_hand"] * 52))
    client.force_login(manager.person, "django.contrib.auth.backends.ModelBackend")
    first = client.get(f"/floor/hands?table={table}")
    second = client.get(f"/floor/hands?table={table}&before={first.context['older_than']}")
    numbers = [hand.number for page in (first, second) for hand in page.context["found"]]
    assert numbers == list(range(52, 0, -1))
    assert "before=" in first.text
    assert "Older" not in second.text


def test_a_signed_in_browser_cannot_be_made_to_rule_by_another_site(claimed_call, manager):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(manager.person, "django.contrib.auth.backends.ModelBackend")
    path = f"/api/v1/calls/{claimed_call('')['id']}"
    assert (browser.get(path).status_code, browser.post(f"{path}/cancel").status_code) == (200, 403)


def test_a_pending_adjustment_does_not_outlive_the_end_that_it_corrects(
    dealer, floor, manager, table
):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    moved = {"reason": "Misread", "amounts": {"1": 15000, "house": -15000}}
    large = moved | {"amounts": {"1": 25000, "house": -25000}}
    made = post(floor, f"hands/{hand}/adjustments", large, 201)
    dealer.play(table, 'retract; push paid={"1":300}')
    path = f"adjustments/{made['id']}/decision"
    assert refused(manager, path, {"approve": True}) == (409, "stale")
    assert post(manager, path, {"approve": False})["status"] == "declined"
    in_parts = [post(floor, f"hands/{hand}/adjustments", moved, 201)["status"] for _ in "12"]
    assert in_parts == ["applied", "pending"]


@pytest.mark.parametrize("then", ["", "undo;"])
def test_a_recount_includes_an_adjustment_made_during_the_hand(dealer, floor, table, then):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    dealer.play(table, "start_hand")
    post(
        floor,
        f"hands/{hand}/adjustments",
        {"reason": "Misread", "amounts": {"1": 500, "2": -500}},
        201,
    )
    assert dealer.play(table, f"set_stack 1 10100; {then}")["seats"][0]["added"] == (
        500 if then else 0
    )
    floor.play(table, 'void reason="Seen"')
    assert stacks(floor, table) == [10300, 9600, 9800]


@pytest.mark.parametrize(
    ("script", "command", "taking_back"),
    [
        (DEALT, {"type": "mucked", "seat": 1}, "undo"),
        (WON, {"type": "push", "paid": {"1": 300}}, "retract"),
    ],
)
def test_only_the_floor_takes_back_whatever_it_ruled(
    claimed_call, dealer, floor, table, script, command, taking_back
):
    rule(floor, claimed_call(f"start_hand; {script}"), command)
    assert dealer.refused(table, taking_back) == (403, "forbidden")
    floor.play(table, taking_back)
    assert floor.get("rulings")["results"][0]["label"] == "Taken back"


def test_a_floorperson_does_not_reopen_a_hand_that_they_dealt(dealer, floor, table):
    floor.play(table, f"take_table; start_hand; {WON} push")
    dealer.play(table, "take_table")
    assert floor.refused(table, "retract") == (403, "forbidden")


def test_a_call_can_be_described_after_it_is_made(dealer, table):
    earlier = dealer.play(table, "next_hand")["hand"]["id"]
    dealer.play(table, "start_hand")
    made = dealer.post(f"tables/{table}/calls", {}, 201)["id"]
    described = dealer.patch(f"calls/{made}", {"reason": "chips", "hand": earlier})
    assert (described["reason"], described["hand"]) == ("chips", earlier)
