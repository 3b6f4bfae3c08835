"""Test the tablet's routes: enrollment, PINs, and the name under which a tap is recorded."""

import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from floor.accounts import lockout, staff
from floor.audit.audits import catch_up
from floor.models import Enrolment, Tablet, Tries
from tables.history.verification import verify_table
from tables.models import Receipt
from tests.room.conftest import Caller
from tests.support import DEALT, commands, pdf_text

NOW = "2026-12-25T20:00:00Z"


class Device(Caller):
    def __init__(self, token=""):
        self.token = token

    def enroll(self, code, key=None):
        response = self.request("POST", "tablet/enrol", {"code": code}, key)
        self.token = response.json().get("token", self.token)
        return response.status_code

    def sign_in(self, badge, pin="1234"):
        return self.request("POST", "tablet/sign-in", {"badge": badge, "pin": pin})

    def tap(self, script, badge="0101", **more):
        body = {"commands": commands(script), "badge": badge, "device_at": NOW, **more}
        return self.request("POST", "tablet/taps", body, key=str(timezone.now()))


@pytest.fixture
def code(manager, table):
    return manager.request("POST", "enrolments", {"table": table}).json()["code"]


@pytest.fixture
def device(dealer, relief, floor, code, table):
    for caller, badge in ((dealer, "0101"), (relief, "0102"), (floor, "0201")):
        staff.change_person(caller.person, badge=badge, pin="1234")
    device = Device()
    device.enroll(code)
    assert device.sign_in("0101").json()["dealer"]["name"] == "Test dealer1"
    yield device
    verify_table(table)


def test_a_code_works_once_but_survives_a_lost_answer(code):
    first, again = Device(), Device()
    assert (first.enroll(code, "k"), again.enroll(code, "k")) == (201, 201)
    assert first.token == again.token != Tablet.objects.get().digest
    assert Device().enroll(code, "other") == 403


def test_a_tap_that_release_0_1_recorded_is_recognized_when_it_is_sent_again(device, table):
    stored_by_0_1 = (
        '{"after": null, "commands": [{"type": "start_hand"}], '
        '"device_at": "2026-12-25T20:00:00Z", "fill_in": true, "hand": null}'
    )
    fingerprint = hashlib.sha256(stored_by_0_1.encode()).hexdigest()
    Receipt.objects.create(
        scope=f"table {table}", key="queued", fingerprint=fingerprint, outcome={"made": None}
    )
    body = {"commands": commands("start_hand"), "badge": "0101", "device_at": NOW}
    answer = device.request("POST", "tablet/taps", body, key="queued")
    assert (answer.status_code, answer.json()["table"]["hand"]) == (200, None)


def test_a_code_expires(code):
    Enrolment.objects.update(expires_at=timezone.now())
    assert Device().enroll(code) == 403


def test_guessing_codes_is_stopped(code):
    assert [Device().enroll("1") for _ in range(11)] == [403] * 10 + [429]
    assert Device().enroll(code) == 429


def test_a_pin_works_only_on_an_enrolled_tablet(device, dealer, manager):
    assert {Device(token).sign_in("0101").status_code for token in ("", dealer.token)} == {401}
    assert device.request("GET", "tables").status_code == 401
    assert manager.request("DELETE", f"tablets/{Tablet.objects.get().pk}").status_code == 204
    assert device.sign_in("0101").status_code == 401


def test_wrong_pins_lock_a_badge_for_a_while(device):
    assert [device.sign_in("0102", "0000").status_code for _ in range(5)] == [403] * 5
    locked = device.sign_in("0102")
    assert (locked.json()["code"], 290 < int(locked["Retry-After"]) <= 300) == ("throttled", True)
    assert device.sign_in("0101").status_code == 200
    Tries.objects.update(latest_at=timezone.now() - lockout.LOCKOUT_DURATION - timedelta(seconds=1))
    assert device.sign_in("0102").status_code == 200


def test_trying_many_badges_locks_the_tablet_but_not_its_dealer(device):
    assert {device.sign_in(str(badge)).status_code for badge in range(20)} == {403}
    assert device.sign_in("0102").status_code == 429
    assert device.tap("start_hand").status_code == 200


def test_signing_in_signs_the_last_dealer_out(device):
    device.sign_in("0102")
    assert (device.tap("start_hand").status_code, device.tap("start_hand", "0102").status_code) == (
        403,
        200,
    )


def test_a_deactivated_dealer_is_out_at_once(device, dealer):
    staff.change_person(dealer.person, active=False)
    assert device.get("tablet")["dealer"] is None
    assert (device.tap("start_hand").status_code, device.sign_in("0101").status_code) == (403, 403)


def test_the_floors_pin_authorizes_one_command(device, floor):
    pin, foul = {"badge": "0201", "pin": "1234"}, 'foul 1 reason="seen"'
    device.tap(f"start_hand; {DEALT}")
    assert device.tap(foul).status_code == 403
    assert device.tap(foul, floor=pin | {"pin": "0000"}).status_code == 403
    assert device.tap(f'{foul}; void reason="too"', floor=pin).status_code == 400
    state = device.tap(foul, floor=pin).json()
    assert (state["dealer"]["badge"], state["screen"]["undo"]["floor"]) == ("0101", True)
    assert device.tap("undo_tap").status_code == 403


def test_a_floorperson_who_deals_cannot_rule_with_their_own_pin(device):
    device.sign_in("0201")
    device.tap("start_hand", "0201")
    ruling = device.tap('void reason="mine"', "0201", floor={"badge": "0201", "pin": "1234"})
    assert "You dealt this hand" in ruling.json()["detail"]


def test_an_unverified_dealer_is_not_pulled_from_another_table(device, relief, floor, table):
    relief.play(other := floor.open_table(), "take_table")
    state = device.tap("take_table; next_hand", "0102", offline=True, unverified=True).json()
    assert (state["dealer"], state["table"]["dealer_unverified"]) == (None, True)
    assert floor.get(f"tables/{other}")["dealer"] == "dealer2"
    catch_up(table)
    hand = state["table"]["hand"]["id"]
    checks = {
        check["code"]: check["result"] for check in floor.get(f"hands/{hand}/audit")["checks"]
    }
    assert checks["credentials"] == "not_verifiable"
    assert "(dealer2) (unverified)" in pdf_text(floor.get(f"hands/{hand}/report.pdf").content)


def test_taps_under_an_unknown_badge_are_attributed_to_nobody(device, floor, table):
    for script in ("take_table", "next_hand"):
        hand = device.tap(script, "999", offline=True, unverified=True).json()["table"]["hand"]
    events = floor.get(f"tables/{table}/events")["results"][-3:]
    assert {(event["by"], event["unverified"]) for event in events} == {(None, True)}
    assert "Badge 999" in events[1]["command"]["text"]
    assert "unknown (unverified)" in pdf_text(floor.get(f"hands/{hand['id']}/report.pdf").content)


def test_unapplied_entries_are_in_the_report_and_secret_until_the_end(device, floor, table):
    hand = device.tap("start_hand").json()["table"]["hand"]["id"]
    kept = f'unapplied code="stale" meant_for={hand} entries=[{{"card":"As"}}]'

    def shows_the_card():
        report = pdf_text(floor.get(f"hands/{hand}/report.pdf").content)
        return ["ace of spades" in report, "'As'" in str(floor.get(f"tables/{table}/events"))]

    device.tap(kept)
    assert shows_the_card() == [False, False]
    assert device.tap(f"{kept} finish=true").json()["table"]["hand"]["recording"] == "summary"
    assert shows_the_card() == [True, True]


def test_refusals_come_in_the_persons_language(dealer, table):
    staff.set_language(dealer.person, "es")
    problem = dealer.send(table, "sit 1").json()
    assert problem["detail"] == "El asiento 1 está ocupado. Primero levante a ese jugador."
    assert problem["in_english"] == "Seat 1 is taken. Stand that player up first."


def test_the_pages_follow_the_browser_and_then_the_person(client, manager):
    assert "Contraseña" in client.get("/", headers={"Accept-Language": "es-MX"}).text
    client.force_login(manager.person, "django.contrib.auth.backends.ModelBackend")
    client.post("/language", {"language": "es"})
    del client.cookies["django_language"]
    assert "Tabletas" in client.get("/tablets", headers={"Accept-Language": "en"}).text
    assert manager.get("me")["language"] == "es"


@pytest.mark.parametrize(
    ("change", "field"), [({"pin": "12"}, "pin"), ({"badge": "12\n"}, "badge")]
)
def test_an_invalid_badge_or_pin_names_its_field(manager, dealer, change, field):
    assert manager.request("PATCH", f"staff/{dealer.person.pk}", change).json()["field"] == field


def test_a_tablet_calls_the_floor_says_why_and_calls_it_off(device, floor):
    def call(action, **more):
        body = {"action": action, "badge": "0101", **more}
        return device.request("POST", "tablet/call", body, key=action).json()["call"]

    made = call("open")["id"]
    floor.post(f"calls/{made}/claim")
    described = {"id": made, "reason": "misdeal", "coming": "Test floor1"}
    assert call("describe", reason="misdeal") == described
    assert (call("cancel"), floor.get(f"calls/{made}")["status"]) == (None, "cancelled")


def test_a_language_follows_its_dealer(device):
    assert device.patch("tablet", {"language": "es"})["dealer"]["language"] == "es"
    assert device.sign_in("0102").json()["dealer"]["language"] is None
    assert device.sign_in("0101").json()["dealer"]["language"] == "es"


def test_asking_for_the_possible_moves_of_a_card_records_nothing(device, floor, manager):
    cassino = floor.open_table("Cassino", game="cassino")
    floor.play(cassino, "sit 1; sit 2; start_hand; layout 2c,3d,Kc,Qc")
    device.enroll(manager.post("enrolments", {"table": cassino}, 201)["code"])
    before = device.get("tablet")["entry"]
    taps = device.get("tablet/meaning?played=5h&lying=2c+3d")["taps"]
    assert "capture" in [command["type"] for tap in taps for command in tap["commands"]]
    assert device.get("tablet")["entry"] == before
