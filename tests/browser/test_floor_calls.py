"""A tablet and a phone, side by side."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import Phone
from tests.serving import eventually


@pytest.fixture
def phone(new_tablet):
    return new_tablet(Phone, username="floor1")


@pytest.fixture
def tablet(at_a_table):
    return at_a_table(collection=100).tap("start_hand").cards("7c Kd Qh").touch('[data-to="400"]')


def test_a_misdeal_takes_four_taps_from_the_alert(tablet, phone):
    phone.page.tap("h2")
    phone.page.evaluate("() => { OscillatorNode.prototype.connect = () => (window.rang = true) }")
    tablet.tap("call_floor", "why-misdeal").settled()
    phone.page.wait_for_function("() => window.rang")
    phone.answer(tablet).says("a misdeal is in time", ".fact").says(
        "The floor was called here", ".story"
    )
    tablet.says("Demo floor 1 is coming", ".call-floor")
    phone.rule("misdeal").says("$6back to seat 2", ".sheet .preview").record()
    assert phone.taps == 4
    tablet.says("Ready for the next hand").says("Call the floor", ".call-floor")
    assert tablet.view()["hand"]["phase"] == "misdeal"


@pytest.mark.slow
def test_an_open_desk_follows_the_play(tablet, phone):
    tablet.tap("call_floor", "why-dispute")
    phone.answer(tablet).says("Seat 2 bets $4", ".story")
    phone.tap("story")
    tablet.tap("fold")
    phone.says("Seat 3 folds", ".story")


@pytest.mark.slow
def test_a_late_misdeal(tablet, phone):
    tablet.tap("called_round", "call_floor", "why-misdeal")
    phone.answer(tablet).says("Two players have acted since the opening bet", ".fact")
    phone.rule("misdeal").says("marked for the audit", ".sheet").record().says(
        "By discretion", ".ruled"
    )
    assert [flag["code"] for flag in tablet.view()["hand"]["flags"]] == ["too_late"]


def test_a_retrieved_hand_with_its_replay(tablet, phone):
    tablet.settled().seat(3).tap("mucked", "confirm", "call_floor", "why-mucked_hand")
    phone.answer(tablet).says("Seat 3's cards touch the muck", ".here")
    expect(phone.page.locator(".row.out")).to_have_count(1)
    phone.tap("back").says("Seat 2 bets $4", ".here")
    expect(phone.page.locator(".row.out")).to_have_count(0)
    phone.rule("retrieve-3").says("Live: 1, 2, 3", ".sheet .preview").record()
    tablet.says("Seat 3 to act: $4 to call")


@pytest.mark.slow
def test_a_card_out_of_sequence_on_fourth_street(tablet, phone):
    tablet.tap("called_round").cards("2c 3c 4c").tap("checked_round").cards("5d 6d 2h").tap("bet")
    tablet.tap("call_floor", "why-out_of_sequence")
    phone.answer(tablet).rule("out_of_sequence_4").tap("seat-1").cards("6d").tap("seat-2").cards(
        "5d"
    )
    phone.tap("done").says("$8back to seat 2", ".sheet .preview").record()
    tablet.says("Deal seat 1 UP").says("6♦", ".slot-1")


@pytest.mark.slow
def test_a_held_pot(tablet, phone):
    tablet.tap("fold", "fold").says("Push the pot").tap("call_floor", "why-dispute")
    phone.answer(tablet).rule("hold_pot").says("$3held by the floor", ".sheet .preview").record()
    held = tablet.says("Ready for the next hand").view()["hand"]["id"]
    tablet.tap("start_hand").settled()
    phone.touch(".back").touch(f'[data-held="{held}"]').tap("rule").rule("release").record()
    tablet.says("+$3", ".slot-2")
    phone.tap("hand").says("Seat 2−$2+$3+$1", ".ledger")  # noqa: RUF001


@pytest.mark.slow
def test_an_appeal(tablet, phone, new_tablet):
    podium = new_tablet(Phone, username="manager1", size=(1280, 800))
    tablet.settled().tap("call_floor", "why-mucked_hand")
    phone.answer(tablet).rule("foul-3").record().tap("appeal", "choice-0")
    tablet.says("Seat 1 to act")
    podium.answer(tablet).says("Hand fouled", ".ruled").rule("take_back").record()
    podium.says("Overturned", ".ruled")
    tablet.says("Seat 3 to act")


@pytest.mark.slow
def test_a_large_adjustment_is_approved_at_the_podium(tablet, phone, new_tablet):
    podium = new_tablet(Phone, username="manager1", size=(1280, 800))
    hand = tablet.tap("fold", "fold", "push").settled().view()["hand"]["id"]
    phone.page.goto(f"{phone.server.address}/floor#hand/{hand}")
    phone.tap("adjust", "choice-3", "choice-0").keys(250).ok().tap("choice-0", "record")
    phone.says("Waiting for a manager", "article.tile")
    podium.tap("approve")
    tablet.says("$348", ".slot-1")


@pytest.mark.slow
def test_a_ruling_on_what_the_hand_no_longer_is_is_refused(tablet, phone):
    tablet.settled().tap("call_floor", "why-misdeal")
    phone.answer(tablet).rule("misdeal").tap("reason-0")
    tablet.tap("called_round").settled()
    phone.tap("record").says("The table has changed", ".note.bad").says("too late", ".fact")
    phone.tap("cancel_call").says("cancelled", ".rulings")


@pytest.mark.slow
def test_a_call_that_does_not_get_through_says_so_loudly(tablet):
    tablet.settled().go_offline().tap("call_floor").says("THE FLOOR WAS NOT CALLED", ".sheet")
    tablet.tap("close").says("Floor NOT called", ".call-floor").go_online()
    tablet.says("Floor called", ".call-floor").tap("call_floor", "cancel_call").settled()
    calls = tablet.floor.get(f"/calls?table={tablet.table}").json()["results"]
    assert [call["status"] for call in calls] == ["cancelled"]


@pytest.mark.slow
def test_the_worker_escalates_the_demos_call_which_can_be_settled_in_spanish(new_tablet, demo):
    demo.client("manager1").patch("/room", json={"escalate_after": 1})
    eventually(lambda: demo.client("floor2").get("/calls/1").json()["escalated_at"])
    demo.client("manager1").patch("/room", json={"escalate_after": 120})
    phone = new_tablet(Phone, username="floor2", locale="es")
    phone.says("Espera a un gerente", '[data-call="1"]').touch('[data-call="1"]')
    phone.says("No se ha movido ninguna carta", ".fact")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    phone.rule("retrieve-3").tap("reason-0", "record").says("Mano recuperada", ".ruled")
