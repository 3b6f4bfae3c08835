"""Tests the money on the tablet and the pages: drops, tips, debts and jackpots."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import fill, follow, press, shows
from tests.browser.tablet import Phone, Screen
from tests.room.test_jackpots import TO_THE_SHOW
from tests.serving import send
from tests.support import RULES, commands

pytestmark = pytest.mark.slow

POT = {"per": "pot", "rates": [{"players": 2, "amount": 500, "reduced": 200, "promo": 100}]}
TIME = {"per": "half_hour", "rates": [{"players": 2, "amount": 700}]}


@pytest.fixture
def tablet_with(new_tablet):
    def make(fees, script, recording="full", **screen):
        tablet = new_tablet(**screen)
        new = {"name": "Money", "game": "mexican_poker", "rules": RULES, "fees": fees}
        table = tablet.floor.post("/tables", json=new | {"recording": recording}).json()["id"]
        send(tablet.floor, table, {"commands": commands(script)}).raise_for_status()
        return tablet.enroll(table, dealer="dealer1")

    return make


def signed_in(new_tablet, demo, username, path):
    page = new_tablet(Screen, size=(1100, 900), locale="en-US").page
    page.goto(f"{demo.address}{path}")
    fill(page, username=username, password=demo.account(username).password)
    page.click("main button")
    page.locator(".menu").wait_for()
    return page


@pytest.mark.parametrize("screen", [{}, {"size": (768, 1024), "locale": "es"}])
def test_full_and_modified_are_one_touch_each_even_offline(tablet_with, screen):
    tablet = tablet_with(POT, "sit 1; sit 2", "summary", **screen)
    tablet.shows("$5 + $1", "[data-tap=next_hand]").shows("$2 + $1", "[data-tap=modified]")
    assert tablet.layout_problems() == []
    tablet.tap("modified").synced().go_offline().tap("next_hand", "modified").go_online()
    assert tablet.taps == 3
    takings = tablet.floor.get(f"/report?table={tablet.table}").json()["collection"]
    assert [(one["recorded"], one["promo"]) for one in takings.values()] == [(900, 300)]


def test_finishing_as_a_summary_asks_which_drop(tablet_with):
    tablet = tablet_with(POT, "sit 1; sit 2", locale="es")
    tablet.tap("start_hand").synced().tap("finish_as_summary", "winner-2").shows(
        "Reducida", ".sheet"
    )
    takings = tablet.tap("choice-1").synced().floor.get(f"/report?table={tablet.table}").json()
    assert [one["recorded"] for one in takings["collection"].values()] == [200]


def test_a_tip_takes_two_touches_and_a_short_stack_is_named(tablet_with):
    tablet = tablet_with(TIME, "sit 1 700; sit 2 10000")
    tablet.seat(1).tap("tip-2").synced().shows("$5", '[data-seat="1"]')
    assert tablet.taps == 2
    tablet.tap("time_charge").shows(
        "Collect $7 for this half hour. Too few chips to pay: seat 1.", ".sheet"
    )
    tablet.tap("confirm").synced().shows("Could not pay the time charge: seat 1.", ".notes")
    assert tablet.layout_problems() == []


def test_a_jackpot_from_its_fund_to_its_payment(tablet_with, new_tablet, demo):
    manager = signed_in(new_tablet, demo, "manager1", "/setup/jackpots")
    fill(manager, name="Demo bad beat", opening="1200", reserve="200")
    fill(manager, qualifiers__0="Four of a kind or better, beaten")
    press(manager, "Save")
    shows(manager, "$1,000", ".rows")
    demo.client("manager1").post("/players", json={"name": "Demo loser", "number": "J1"})
    demo.client("manager1").post("/players", json={"name": "Demo winner", "number": "J2"})

    tablet = tablet_with(POT, f'sit 1 10000 player="J1"; sit 2 10000; sit 3 10000; {TO_THE_SHOW}')
    tablet.cards("7s").synced().shows("Hold the cards: Demo bad beat")
    phone = new_tablet(Phone, username="floor1").answer(tablet).shows("Jackpot", "h1")
    tablet.tap("push", "confirm").synced()
    page = phone.tap("jackpots").page
    page.get_by_role("link", name="Demo bad beat · Money").click()
    fill(page, payees__1__player="J2")
    press(page, "Send for approval")
    shows(page, "Say who sat in seat 3", ".toast")
    page.check('[name="payees.2.unpaid"]')
    press(page, "Send for approval")
    shows(page, "A second person must approve a jackpot.")
    manager.goto(page.url)
    press(manager, "Approve and pay")
    shows(manager, "$750 was approved", ".verdict")

    tablet.floor.patch(f"/tables/{tablet.table}", json={"recording": "summary"})
    tablet.tap("next_hand").synced()
    manager.goto(f"{demo.address}/jackpots/tables/{tablet.table}")
    fill(manager, hands__0__cards="7c 7d 7h 7s 2c", hands__1__cards="Kc Kd Kh Kx 3c")
    press(manager, "Save")
    expect(manager.locator('[name="hands.1.cards"]')).to_have_attribute("aria-invalid", "true")
    fill(manager, hands__1__cards="kc, kd, kh, ks, 3c")
    press(manager, "Save")
    shows(manager, "The floor entered these cards.")

    manager.goto(f"{demo.address}/setup/jackpots")
    follow(manager, "Demo bad beat")
    manager.uncheck("[name=is_open]")
    press(manager, "Save")
    shows(manager, "Demo bad beat", ".rows .off")
