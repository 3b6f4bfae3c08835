"""Test that each call reaches the right person, and ends in the right way."""

import pytest

from floor.jobs import tasks
from floor.proof.verification import check_database
from tests.room.conftest import Caller, Tablet


@pytest.fixture(autouse=True)
def verify_afterward(clock, db):
    yield
    assert list(check_database()) == []


@pytest.fixture
def colleague(db):
    return Caller("floor2", "floor")


@pytest.fixture
def runner(db):
    return Caller("service1", "service")


@pytest.fixture
def call(dealer, table):
    def make(reason="dispute", **more):
        return dealer.post(f"tables/{table}/calls", {"reason": reason, **more}, 201)["id"]

    return make


@pytest.fixture
def rings(floor):
    def usernames(call):
        (found,) = [one for one in floor.get("console/waiting")["calls"] if one["id"] == call]
        return set(found["rings"])

    return usernames


@pytest.fixture
def tablet(table, dealer, manager):
    made = Tablet(table, dealer, manager)

    def act(action, reason=None):
        body = {"action": action, "reason": reason, "badge": made.badge}
        answer = made.request("POST", "tablet/call", body, str(made.get("tablet")["entry"]))
        assert answer.status_code == 200, answer.content
        return answer.json()

    made.act = act
    return made


def test_a_call_rings_by_section_and_kind(floor, colleague, runner, table, call, rings):
    floor.patch(f"tables/{table}", {"section": "Main"})
    floor.patch("duty", {"sections": ["Main"], "kinds": ["ruling", "security"]})
    colleague.patch("duty", {"sections": ["High limit"]})
    runner.patch("duty", {"kinds": ["chips", "security"]})
    assert rings(call()) == {"floor1"}
    assert rings(call("chips")) == {"service1"}
    assert rings(call("security")) == {"floor1", "service1"}
    assert rings(call("food")) == {"floor1", "floor2", "service1"}  # nobody has chosen it


def test_a_call_passes_over_whoever_is_away(clock, client, floor, colleague, table, call, rings):
    floor.patch(f"tables/{table}", {"section": "Main"})
    floor.patch("duty", {"sections": ["Main"]})
    clock.wait(minutes=3)
    colleague.patch("duty", {"sections": ["High limit"]})
    assert rings(dispute := call()) == {"floor2"}
    assert floor.patch("duty", {})["sections"] == ["Main"]
    assert rings(dispute) == {"floor1"}
    client.force_login(floor.person, "django.contrib.auth.backends.ModelBackend")
    client.post("/sign-out")
    assert rings(dispute) == {"floor2"}


def test_a_call_does_not_ring_for_the_floorperson_who_dealt(floor, colleague, table, rings):
    for one in (floor, colleague):
        one.patch("duty", {})
    floor.play(table, "take_table; next_hand")
    dispute, chips = (
        floor.post(f"tables/{table}/calls", {"reason": why}, 201)["id"]
        for why in ("dispute", "chips")
    )
    assert (rings(dispute), rings(chips)) == ({"floor2"}, {"floor1", "floor2"})
    assert floor.post(f"calls/{chips}/done")["status"] == "resolved"
    assert floor.post(f"calls/{dispute}/done", status=403)


def test_a_call_that_is_handed_on_rings_and_escalates_until_it_is_answered(
    clock, floor, colleague, manager, tablet, call, rings
):
    floor.post(f"calls/{(dispute := call())}/claim")
    clock.wait(minutes=10)
    floor.post(f"calls/{dispute}/hand-on", {"to": "floor2"})
    tasks.escalate_calls()
    assert (rings(dispute), tablet.get("tablet")["call"]["coming"]) == ({"floor2"}, None)
    assert manager.post(f"calls/{dispute}/claim", status=409)["code"] == "already_claimed"
    clock.wait(minutes=2)
    manager.patch("duty", {"kinds": ["security"]})
    tasks.escalate_calls()
    assert rings(dispute) == {"manager1"}

    manager.post(f"calls/{dispute}/claim")
    manager.post(f"calls/{dispute}/hand-on", {"to": "floor2"})
    assert colleague.post(f"calls/{dispute}/claim")["handed_at"] is None
    assert (rings(dispute), tablet.get("tablet")["call"]["coming"]) == (set(), "Test floor2")


def test_a_call_is_offered_only_to_colleagues_who_are_on_duty_and_may_take_it(
    client, floor, colleague, manager, runner, call
):
    for one in (floor, colleague, manager, runner):
        one.patch("duty", {})
    offered = floor.post(f"calls/{(chips := call('chips'))}/claim")["colleagues"]
    assert {one["username"] for one in offered} == {"floor2", "manager1"}
    client.force_login(colleague.person, "django.contrib.auth.backends.ModelBackend")
    client.post("/sign-out")
    assert [one["username"] for one in floor.get(f"calls/{chips}")["colleagues"]] == ["manager1"]


def test_an_appeal_is_not_offered_to_a_floorperson(floor, manager, appeal_of_the_manager):
    floor.patch("duty", {})
    assert manager.post(f"calls/{appeal_of_the_manager}/claim")["colleagues"] == []


def test_the_log_shows_a_handed_call_as_waiting_until_it_is_answered(floor, colleague, call, page):
    floor.post(f"calls/{(dispute := call())}/claim")
    floor.post(f"calls/{dispute}/hand-on", {"to": "floor2"})
    assert "Dispute · waiting" in page(floor, "/floor/log?show=calls")
    colleague.post(f"calls/{dispute}/claim")
    assert "Dispute · being answered" in page(floor, "/floor/log?show=calls")


@pytest.mark.parametrize(
    ("role", "path"), [("service", "/calls"), ("host", "/seating"), ("cage", "/counts")]
)
def test_staff_who_read_no_hands_start_at_their_own_page(db, client, role, path):
    client.force_login(Caller(role, role).person, "django.contrib.auth.backends.ModelBackend")
    assert client.get("/", follow=True).redirect_chain == [(path, 302)]


def test_a_call_that_is_handed_back_rings_for_all(floor, colleague, table, call, rings):
    floor.patch(f"tables/{table}", {"section": "Main"})
    floor.patch("duty", {"sections": ["Main"]})
    colleague.patch("duty", {"sections": ["High limit"]})
    floor.post(f"calls/{(dispute := call())}/claim")
    assert floor.post(f"calls/{dispute}/hand-on")["handed_at"]
    assert "floor2" in rings(dispute)


def test_a_service_call_ends_with_no_ruling(dealer, floor, runner, table, call, page):
    hand = dealer.play(table, "next_hand")["hand"]["id"]
    floor.patch(f"tables/{table}", {"recording": "summary"})
    chips = call("chips")
    assert floor.get(f"calls/{chips}")["guide"] is None
    assert [one["id"] for one in runner.get("console/service")["calls"]] == [chips]
    done = runner.post(f"calls/{chips}/done")
    assert (done["status"], done["ruling"]) == ("resolved", None)
    assert (
        done["claimed_by"] == done["closed_by"] == {"username": "service1", "name": "Test service1"}
    )
    assert (
        floor.post(f"calls/{chips}/done", status=409)["detail"] == "This call has been dealt with."
    )
    assert floor.get("rulings")["results"] == []
    assert "needs no ruling" in page(floor, f"/hands/{hand}")


def test_only_the_right_person_finishes_a_call(floor, colleague, runner, host, call):
    runner.post(f"calls/{(dispute := call())}/done", status=403)
    assert runner.get("console/service")["calls"] == []
    host.post(f"calls/{call('chips')}/done", status=403)
    host.post(f"calls/{call('seat_open')}/done")
    floor.post(f"calls/{dispute}/claim")
    assert colleague.post(f"calls/{dispute}/done", status=409)["code"] == "already_claimed"
    assert floor.post(f"calls/{dispute}/done")["status"] == "resolved"


def test_no_other_call_stands_in_the_way_of_the_dealers(floor, table, tablet):
    own = floor.post(f"tables/{table}/calls", {"reason": "dispute"}, 201)["id"]
    floor.post(f"calls/{own}/claim")
    assert tablet.get("tablet")["call"] is None
    tablet.act("open")
    tablet.act("open", "chips")
    assert [one["reason"] for one in tablet.act("describe", "misdeal")["calls"]] == [
        "misdeal",
        "chips",
    ]
    assert [one["reason"] for one in tablet.act("cancel", "chips")["calls"]] == ["misdeal"]


@pytest.mark.parametrize(
    ("before", "after", "number"),
    [
        ("next_hand; next_hand", "", 2),
        ("next_hand; next_hand", "start_hand", 2),
        ("next_hand; start_hand", "", 1),
        ("next_hand; start_hand", "finish_as_summary", 1),
    ],
)
def test_the_hand_before_is_the_last_that_had_ended(
    dealer, floor, table, tablet, before, after, number
):
    dealer.play(table, before)
    tablet.act("open")
    if after:
        dealer.play(table, after)
    call = floor.get(f"calls/{tablet.act('about_last_hand', 'dispute')['call']['id']}")
    assert floor.get(f"hands/{call['hand']}")["number"] == number


def test_a_call_steps_back_and_forward_over_a_hand_that_was_undone(dealer, floor, table, call):
    for script in ("next_hand", "next_hand", "undo_tap", "next_hand"):
        dealer.play(table, script)
    latest = floor.get(f"calls/{call()}")
    assert (latest["earlier"]["number"], latest["later"]) == (1, None)
    earlier = floor.patch(f"calls/{latest['id']}", {"hand": latest["earlier"]["id"]})
    assert (earlier["late"], earlier["later"]["number"]) == (True, 3)
    assert not floor.patch(f"calls/{latest['id']}", {"hand": earlier["later"]["id"]})["late"]


def test_the_log_says_who_canceled_a_call(floor, manager, call, page):
    floor.post(f"calls/{(dispute := call())}/claim")
    manager.post(f"calls/{dispute}/cancel", {"reason": "Called by mistake"})
    assert "canceled by Test manager1: Called by mistake" in page(floor, "/floor/log?show=calls")


def test_the_dealer_is_told_of_a_call_that_somebody_else_canceled(floor, tablet):
    def told():
        return [
            one["words"] for one in tablet.get("tablet/latest")["results"] if one["kind"] == "call"
        ]

    tablet.act("open")
    tablet.act("cancel")
    assert told() == []
    chips = tablet.act("open", "chips")["call"]["id"]
    floor.post(f"calls/{chips}/cancel", {"reason": "Wrong table"})
    assert told() == ["Test floor1 canceled the call (Chips): Wrong table"]


@pytest.mark.parametrize(
    ("action", "reason"),
    [("describe", "misdeal"), ("about_last_hand", "dispute"), ("cancel", None)],
)
def test_a_late_touch_for_an_ended_call_changes_no_other(floor, tablet, action, reason):
    chips = tablet.act("open", "chips")["call"]
    dispute = tablet.act("open", "dispute")["call"]["id"]
    floor.post(f"calls/{dispute}/cancel")
    body = {"action": action, "reason": reason, "call": dispute, "badge": tablet.badge}
    assert tablet.request("POST", "tablet/call", body, "late").json()["code"] == "no_call"
    assert tablet.get("tablet")["calls"] == [chips]


def conduct(floor, call, name, seat):
    claimed = floor.post(f"calls/{call}/claim")
    relevant = [one for one in claimed["options"] if one["relevant"]]
    assert [*dict.fromkeys(one["name"] for one in relevant)][:3] == [
        "warning",
        "time_out",
        "incident_report",
    ]
    return next(one["command"] for one in relevant if (one["name"], one["seat"]) == (name, seat))


def test_a_time_out_deals_the_player_out(dealer, floor, table, call):
    command = conduct(floor, abuse := call("conduct"), "time_out", 2) | {"minutes": 20}
    ruling = floor.post(
        f"calls/{abuse}/ruling", {"reason": "Abusive language", "command": command}
    )["ruling"]
    assert (ruling["label"], ruling["facts"][-1]) == ("Time-out", "They are dealt out for 20 min.")
    assert list(dealer.play(table, "next_hand")["hand"]["stays"]) == ["1", "3"]
    assert floor.get(f"calls/{call('dispute')}")["precedents"] == []
    assert len(floor.get(f"calls/{call('conduct')}")["precedents"]) == 1


def test_a_warning_follows_the_player_and_not_the_seat(dealer, floor, table, call, page):
    dealer.play(table, 'sit 4 player="Peña"')
    command = conduct(floor, abuse := call("conduct"), "warning", 4)
    dealer.play(table, 'stand 4; sit 4 player="Newcomer"')
    body = {"reason": "Throwing cards", "command": command | {"type": "time_out"}}
    assert floor.post(f"calls/{abuse}/ruling", body, 409)["code"] == "no_such_seat"
    floor.post(f"calls/{abuse}/ruling", body | {"command": command})
    assert "Warning · Throwing cards It is about Peña, in seat 4." in page(
        floor, "/floor/log?words=pena"
    )


def test_an_incident_report_needs_no_player(floor, call):
    command = conduct(floor, fight := call("security"), "incident_report", None)
    ruled = floor.post(
        f"calls/{fight}/ruling", {"reason": "A fight at the rail", "command": command}
    )
    assert ruled["ruling"]["label"] == "Incident report"
    floor.post(f"calls/{(abuse := call('conduct'))}/claim")
    body = {"reason": "x", "command": {"type": "warning"}}
    assert floor.post(f"calls/{abuse}/ruling", body, 400)["field"] == "command.stay"


@pytest.fixture
def appeal_of_the_manager(dealer, manager, table):
    dealer.play(table, "start_hand")
    manager.play(table, 'void reason="Seen"')
    (ruling,) = manager.get("rulings")["results"]
    return dealer.post(f"rulings/{ruling['id']}/appeal", {"reason": "Unfair"}, 201)["id"]


def test_a_sole_manager_decides_an_appeal_and_the_record_says_so(manager, appeal_of_the_manager):
    assert (
        manager.post(f"calls/{appeal_of_the_manager}/done", status=409)["code"] == "needs_a_ruling"
    )
    manager.post(f"calls/{appeal_of_the_manager}/claim")
    ruling = manager.post(f"calls/{appeal_of_the_manager}/ruling", {"reason": "Looked again"})[
        "ruling"
    ]
    assert ruling["facts"] == ["The room has no other manager to hear this appeal."]


def test_a_sole_manager_who_dealt_can_still_close_what_waits(floor, manager, table):
    hand = manager.play(table, "take_table; next_hand")["hand"]["id"]
    ruling = floor.post(f"hands/{hand}/ruling", {"reason": "Seen"}, 201)
    appeal = floor.post(f"rulings/{ruling['id']}/appeal", {"reason": "Unfair"}, 201)["id"]
    manager.post(f"calls/{appeal}/claim", status=403)
    assert manager.post(f"calls/{appeal}/cancel")["status"] == "cancelled"
    large = {"reason": "Goodwill", "amounts": {"house": -50000, "1": 50000}}
    pending = floor.post(f"hands/{hand}/adjustments", large, 201)
    decision = f"adjustments/{pending['id']}/decision"
    manager.post(decision, {"approve": True}, 403)
    assert manager.post(decision, {"approve": False})["status"] == "declined"
