"""Test what ends when somebody leaves, what a PIN vouches for, licenses and timecards."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.room.conftest import Caller, Tablet
from tests.support import pdf_text


@pytest.fixture
def tablet(clock, table, dealer, manager):
    manager.patch("room", {"time_zone": "America/Los_Angeles"})
    return Tablet(table, dealer, manager)


def change(manager, caller, **details):
    return manager.patch(f"staff/{caller.person.pk}", details)


def sign_in(tablet, pin="1234"):
    return tablet.request("POST", "tablet/sign-in", {"badge": tablet.badge, "pin": pin}).status_code


def last_event(floor, table):
    return floor.get(f"tables/{table}/events")["results"][-1]


@pytest.mark.parametrize("leaving", [{"active": False}, {"roles": ["host"]}])
def test_a_dealer_who_may_no_longer_deal_is_off_the_table_and_the_clock(
    tablet, dealer, floor, manager, clock, leaving
):
    clock.wait(minutes=30)
    change(manager, dealer, **leaving)
    state = tablet.get("tablet")
    assert state["dealer"] is state["table"]["dealer"] is None
    assert floor.get("console")["tables"][0]["dealer"] is None
    clock.wait(days=2)
    (work,) = floor.get("report?day=2026-06-10")["work"].values()
    assert (work["minutes_dealing"], work["minutes_clocked"]) == (30, 30)
    assert floor.get("report?day=2026-06-11")["work"] == {}


def test_coming_back_revives_no_pin_tablet_or_browser(tablet, dealer, manager, client):
    change(manager, dealer, password="a long pass phrase")
    credentials = {"username": "dealer1", "password": "a long pass phrase"}
    assert client.post("/", credentials).status_code == 302
    change(manager, dealer, active=False), change(manager, dealer, active=True)
    assert (client.get("/rotation").status_code, client.post("/", credentials).status_code) == (
        302,
        200,
    )
    assert (sign_in(tablet), tablet.tap("take_table").status_code) == (403, 403)
    change(manager, dealer, pin="4321")
    assert sign_in(tablet, "4321") == 200


def test_the_call_of_a_floorperson_who_leaves_rings_again(table, dealer, floor, manager):
    call = dealer.post(f"tables/{table}/calls", {"reason": "dispute"}, 201)["id"]
    floor.post(f"calls/{call}/claim")
    change(manager, floor, active=False)
    assert manager.post(f"calls/{call}/claim")["claimed_by"]["username"] == "manager1"


@pytest.mark.parametrize("ending", ["clock out", "new PIN", "both", "sign out", "another table"])
def test_a_badge_alone_makes_no_verified_entry(
    tablet, table, dealer, floor, manager, clock, ending
):
    if ending in ("clock out", "both"):
        dealer.post("timecards", {"punch": "out"})
    if ending in ("new PIN", "both"):
        change(manager, dealer, pin="4321")
    if ending == "sign out":
        tablet.tap("leave_table")
    if ending == "another table":
        dealer.play(floor.open_table("Two"), "take_table")
    clock.wait(minutes=1)
    fill = "fill amount=500000"
    assert {tablet.tap(script).status_code for script in (f"take_table; {fill}", fill)} == {403}
    for script in (fill, f"take_table; {fill}"):
        assert tablet.tap(script, offline=True).status_code == 200
        assert last_event(floor, table)["unverified"]


def test_a_tap_that_was_queued_before_clocking_out_is_still_verified(
    tablet, table, dealer, floor, clock
):
    tapped_at = clock.now
    clock.wait(minutes=5)
    floor.post("timecards", {"punch": "out", "dealer": "dealer1"})
    assert tablet.send_queued("fill amount=100", tapped_at)
    assert not last_event(floor, table)["unverified"]


def test_a_dealer_changes_their_pin_at_the_tablet(tablet):
    body = {"badge": tablet.badge, "pin": "1234", "new_pin": "4321"}
    tablet.post("tablet/pin", body | {"pin": "0000"}, 403)
    tablet.post("tablet/pin", body | {"new_pin": "43"}, 400)
    assert tablet.post("tablet/pin", body)["dealer"] is None
    assert (sign_in(tablet), sign_in(tablet, "4321")) == (403, 200)


@pytest.mark.parametrize("way", ["new PIN", "unlock"])
def test_a_manager_sees_and_lifts_a_badges_lockout(tablet, dealer, manager, page, way):
    assert [sign_in(tablet, "0000") for _ in range(6)][-1] == 429
    assert "Locked out Unlock" in page(manager, "/setup/staff")
    if way == "unlock":
        manager.request("DELETE", f"staff/{dealer.person.pk}/lockout")
    else:
        assert not change(manager, dealer, pin="1234")["locked_out"]
    assert ("Locked out" in page(manager, "/setup/staff"), sign_in(tablet)) == (False, 200)


def test_dealing_with_a_lapsed_license_is_reported_even_after_a_renewal(
    tablet, table, dealer, relief, floor, manager, clock
):
    def unlicensed(day):
        return [
            (d["dealer"], d["licence_expires"])
            for d in floor.get(f"report?day={day}")["unlicensed"]
        ]

    change(manager, dealer, licence_expires="2026-06-10")
    assert unlicensed("2026-06-10") == []
    clock.set("2026-06-11T00:10-07:00")
    assert unlicensed("2026-06-10") == [("Test dealer1 (dealer1)", "2026-06-10")]
    change(manager, relief, licence_expires="2026-05-31")
    relief.play(table, "take_table; next_hand")
    change(manager, relief, licence_expires="2028-05-31")
    assert unlicensed("2026-06-10")[1] == ("Test dealer2 (dealer2)", "2026-05-31")
    assert "with a lapsed license: 2." in pdf_text(floor.get("report.pdf").content)


@pytest.fixture
def card(tablet, floor, clock):
    """Return the path of dealer1's timecard, which has been open since yesterday's noon."""
    clock.wait(days=1)
    (card,) = floor.get("timecards?day=2026-06-10")["results"]
    return f"timecards/{card['id']}"


def test_a_correction_keeps_the_old_times_and_closes_a_forgotten_timecard(
    card, table, floor, manager, page
):
    assert floor.patch(card, {"out_at": "2026-06-10T20:00"}, 400)["field"] == "reason"
    fixed = floor.patch(card, {"out_at": "2026-06-10T20:00", "reason": "Forgot"})
    assert (fixed["minutes"], fixed["corrections"][0]["was_out_at"]) == (480, None)
    assert floor.get(f"tables/{table}")["dealer"] is None
    manager.patch(card, {"in_at": "2026-06-10T18:30Z", "reason": "=Came early"})
    assert "12:00 PM – 2026-06-10 8:00 PM · Test manager1: =Came early" in page(floor, "/timecards")  # noqa: RUF001
    assert "Timecard corrected · Test dealer1" in page(manager, "/journal")

    def sheet(name):
        text = floor.get(f"timecards.csv?day=2026-06-10&sheet={name}").content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))[1:]

    assert [row[3:] for row in sheet("timecards")] == [
        [
            *("2026-06-10", "2026-06-10T11:30:00-07:00", "2026-06-10T20:00:00-07:00", "8.5"),
            "Test floor1: Forgot; Test manager1: =Came early",
        ]
    ]
    assert [row[3:] for row in sheet("totals")] == [["1", "0", "8.5"]]


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ({"out_at": "2026-06-10T11:00"}, "comes after"),
        ({"out_at": "2026-06-12T11:00"}, "future"),
        ({"out_at": "2026-06-11T12:30"}, "Overlaps"),
        ({"in_at": "0026-06-10T11:00"}, "longer than 24 hours"),
        ({"in_at": "noon"}, "valid date"),
        ({}, "Change one"),
    ],
)
def test_an_impossible_correction_is_refused(card, dealer, floor, clock, times, cause):
    dealer.post("timecards", {"punch": "out"}), dealer.post("timecards", {"punch": "in"})
    clock.wait(hours=1)
    assert cause in floor.patch(card, times | {"reason": "Why"}, 400)["detail"]


def test_people_read_their_own_timecards_and_do_not_correct_them(card, relief, floor, page):
    both = Caller("both", "dealer", "floor")
    relief.post("timecards", {"punch": "in"}), both.post("timecards", {"punch": "in"})
    assert [one["username"] for one in relief.get("timecards")["results"]] == ["dealer2"]
    assert "dealer1" not in page(relief, "/timecards")
    own = floor.get("timecards")["results"][-1]["id"]
    both.patch(f"timecards/{own}", {"in_at": "2026-06-11T08:00", "reason": "Early"}, 403)


def test_a_longer_staff_list_takes_no_more_queries(manager):
    def queries():
        with CaptureQueriesContext(connection) as made:
            manager.get("staff")
        return len(made)

    queries()
    few = queries()
    for number in range(3):
        Caller(f"extra{number}", "dealer")
    assert queries() == few
