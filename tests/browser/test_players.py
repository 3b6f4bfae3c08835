"""Follow players and staff through the pages: swipes, matches, alerts, questions and sign-ins."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import fill, follow, press, shows
from tests.browser.tablet import Phone
from tests.support import RULES

pytestmark = pytest.mark.slow


def new_game(manager, name, tables):
    """Add a game with tables of these names, and return its id and theirs."""
    game = manager.post("/rule-sets", json={"name": name, "game": "mexican_poker", "rules": RULES})
    new = {"rule_set": game.json()["id"], "recording": "summary"}
    return new["rule_set"], [
        manager.post("/tables", json=new | {"name": n}).json()["id"] for n in tables
    ]


def swipe(page, number):
    page.keyboard.type(f";{number}?")
    page.keyboard.press("Enter")


def test_a_player_from_a_swipe_through_a_change_and_a_broken_table_to_their_hours(
    new_tablet, open_page, demo
):
    manager = demo.client("manager1")
    game, (first, second) = new_game(manager, "Swipes", ["First", "Second"])
    manager.post("/players", json={"name": "Swiped Example", "number": "0081234"})
    podium = open_page("/seating", "floor1")
    here = podium.locator(f"#list-{game}")

    swipe(podium, "81234")
    expect(podium.locator("[name=name]")).to_have_value("Swiped Example · 0081234")
    podium.get_by_label("Swipes").check()
    press(podium, "Add to the list")
    expect(here).to_contain_text("Swiped Example")
    podium.click(f"#table-{first} button")
    here.get_by_role("button", name="Seat them").click()
    expect(here.locator("li")).to_have_count(0)

    podium.click(f"#table-{first} a")
    podium.click("#more-1 summary")
    press(podium, "Add to the list")
    shows(podium, "Saved", ".toast")
    podium.goto(f"{demo.address}/seating")
    podium.click(f"#table-{second} button")
    expect(here).to_contain_text("Called to Second")

    tablet, dealer = new_tablet().enroll(second), demo.account("dealer1")
    swipe(tablet.page, dealer.badge)
    tablet.keys(dealer.pin).shows("A hand needs 2 players")
    swipe(tablet.page, "0081234")
    tablet.shows("Swiped Example", '[data-tap="seat-1"]').tap("seat-1", "sit_uncounted")
    tablet.shows("Swiped Example", ".felt").synced()
    assert manager.get(f"/tables/{first}").json()["seats"] == []

    podium.on("dialog", lambda dialog: dialog.accept())
    podium.click(f"#table-{second} a")
    press(podium, "Break the table")
    shows(podium, "Closed", "h1")
    podium.goto(f"{demo.address}/seating")
    expect(here).to_contain_text("from a broken table")
    podium.click(f"#table-{first} button")
    here.get_by_role("button", name="Seat them").click()
    expect(here.locator("li")).to_have_count(0)

    podium.click(f"#table-{first} a")
    follow(podium, "Swiped Example")
    shows(podium, "Visits: 1 · Time played", "#summary")
    seats = podium.locator(".visits div")
    expect(seats).to_contain_text(["First · Seat 1", "Second · Seat 1", "First · Seat 1"])
    follow(podium, "Back")
    podium.click("#hours summary")
    with podium.expect_download() as download:
        press(podium, "CSV")
    assert "Swiped Example,0081234,1," in download.value.path().read_text()


def test_a_near_match_rings_the_floor_who_lets_them_in(new_tablet, open_page, demo):
    manager = demo.client("manager1")
    game, _ = new_game(manager, "Near", [])
    manager.post("/players", json={"name": "Barred Prueba", "excluded": True, "why_excluded": "x"})
    phone, podium = new_tablet(Phone, username="floor1"), open_page("/seating", "host1")
    fill(podium, name="Barred Q. Prueba")
    podium.get_by_label("Near", exact=True).check()
    press(podium, "Add to the list")
    shows(podium, "The floor has to check", ".toast")
    phone.shows("May be excluded: Barred Q. Prueba", ".alerts").touch(".alert")
    phone.shows("Barred Prueba", ".sheet").tap("somebody_else")
    expect(phone.page.locator(".alert")).to_have_count(0)
    shows(podium, "somebody else, who may play", ".alerts")
    press(podium, "Add to the list")
    shows(podium, "Barred Q. Prueba", f"#list-{game}")


def test_players_are_chosen_from_matches_and_a_page_asks_about_a_duplicate(
    signed_in_tablet, open_page, demo
):
    page, asked = open_page("/players", "floor1"), []
    page.on(
        "dialog", lambda d: (asked.append(d.message), d.accept() if len(asked) > 1 else d.dismiss())
    )
    for number in ("90001", "90002"):
        page.goto(f"{demo.address}/players")
        fill(page, name="Twice Ejemplo", number=number)
        press(page, "Save")
        if number == "90002":
            expect(page.locator("form[aria-busy]")).to_have_count(0)
            expect(page.locator("[name=number]")).to_have_value(number)
            press(page, "Save")
        shows(page, number, "#summary")
    assert asked == ["Twice Ejemplo (90001) is in the directory already. Save it anyway?"] * 2

    tablet = signed_in_tablet("sit 1").seat(2).tap("sit_named", "without")
    tablet.page.fill("input", "twic")
    tablet.tap("match-Twice Ejemplo · 0001").shows("Twice Ejemplo", ".felt").synced()

    page.click("#merge summary")
    fill(page, duplicate="twice", reason="Lost card")
    page.locator("[name=duplicate]").press("End"), page.locator("[name=duplicate]").press("Space")
    page.get_by_role("option", name="Twice Ejemplo").click()
    press(page, "Merge them")
    shows(page, "Merged into this record: Twice Ejemplo (90001)")
    shows(page, "Table 7 · Seat 2", ".visits")


def test_a_podium_that_is_signed_out_goes_to_sign_in_and_comes_back(open_page, demo):
    podium = open_page("/seating", "host1")
    podium.context.clear_cookies(name="sessionid")
    podium.wait_for_url("**/?next=%2Fseating")
    fill(podium, username="host1", password=demo.account("host1").password)
    podium.click("main button")
    shows(podium, "Free seats")


def test_a_dealer_changes_their_own_pin(new_tablet, signed_in_tablet, demo):
    new = {"username": "own.pin", "name": "Demo PIN", "roles": ["dealer"]}
    demo.client("manager1").post("/staff", json=new | {"badge": "7788", "pin": "1111"})
    tablet = new_tablet().enroll(signed_in_tablet("sit 1").table).tap("change_pin")
    tablet.keys("7788").ok().keys("1111").keys("2222").keys("2223").shows("differ", ".backdrop")
    tablet.keys("2222").keys("2222").shows("Your PIN is changed", ".backdrop").tap("close")
    tablet.keys("7788").ok().keys("2222").shows("A hand needs 2 players")


def test_a_swipe_is_a_card_wherever_the_focus_is(signed_in_tablet, open_page, demo):
    demo.client("manager1").post("/players", json={"name": "Focus Example", "number": "70707"})
    tablet = signed_in_tablet("sit 1")
    page = open_page(f"/seating/{tablet.table}", "host1")
    page.fill("[name=stack]", "100")
    page.wait_for_timeout(200)  # a person's last key is not part of the swipe
    swipe(page, "70707")
    expect(page.locator("[name=player]")).to_have_value("Focus Example · 70707")
    expect(page.locator("[name=stack]")).to_have_value("100")

    tablet.seat(2).tap("sit").keys(100)
    swipe(tablet.page, "70707")
    tablet.shows("swipe it again", ".sheet").tap("close").shows("$100", ".sheet")
    assert len(tablet.view()["seats"]) == 1


def test_the_dealer_says_whether_a_card_is_the_called_walk_ins(new_tablet, open_page, demo):
    manager = demo.client("manager1")
    game, (table,) = new_game(manager, "Called", ["Called"])
    manager.post("/players", json={"name": "Carded Example", "number": "60606"})
    manager.post("/waits", json={"rule_set": game, "name": "CE"})
    podium = open_page("/seating", "host1")
    podium.click(f"#table-{table} button")
    shows(podium, "Called to Called", f"#list-{game}")

    tablet = new_tablet().enroll(table, "dealer1").synced()
    swipe(tablet.page, "60606")
    tablet.tap("seat-1").shows("Is this CE, who was called", ".sheet")
    tablet.tap("was_called", "sit_uncounted").shows("Carded Example", ".felt").synced()
    expect(podium.locator(f"#list-{game} li")).to_have_count(0)
