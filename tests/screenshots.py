"""Make the manual's screenshots, by using a fresh demo room in Chromium: `./run screenshots`."""

import argparse
import io
import re
import sys
import tempfile
from itertools import chain
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.forms import fill
from tests.browser.tablet import CHROMIUM, CHROMIUM_ARGS, Screen, Tablet, open_table
from tests.production import free_port
from tests.serving import Server, eventually, send
from tests.support import ROOT

PHONE, DESKTOP, TALL_DESKTOP, PODIUM = (390, 760), (1000, 700), (1000, 1130), (1920, 1080)
SEATING = "sit 1 20000; sit 2 14000; sit 3 1000; sit 4 9000; sit 5 18000; sit 6; sit 7 30000"


def sign_in(browser, server, username, size):
    """Return a screen that is signed in to the pages as this demo account."""
    screen = Screen(browser, server, size, "en-US")
    screen.page.goto(server.address)
    screen.page.fill("[name=username]", username)
    screen.page.fill("[name=password]", server.account(username).password)
    press(screen, "Sign in")
    screen.page.locator("[name=password]").wait_for(state="detached")
    return screen


def visit(screen, path):
    screen.page.goto(screen.server.address + path)
    return screen


def press(screen, label):
    screen.page.locator("main").get_by_role("button", name=label, exact=True).first.click()


def turn_on_sound(screen):
    """Touch the console, so that its notice about sound does not cover the picture."""
    screen.page.tap("h2")
    screen.page.get_by_text("Touch anywhere").wait_for(state="hidden")
    return screen


# Each of the next functions yields an image's name with the screen that is ready for it.


def auditor_screens(browser, server):
    api = server.client("auditor1")
    eventually(lambda: api.get("/backlog").json()["hands"] == 0)
    api.post("/closes").raise_for_status()
    screen = visit(sign_in(browser, server, "auditor1", DESKTOP), "/audit")
    yield "auditor-exceptions", screen.shows("Exceptions", "h1")
    screen.page.get_by_role("link", name="Demo table 1 · Hand").click()
    yield "auditor-hand", screen.shows("What was found or done", "main")
    yield "auditor-reports", visit(screen, "/reports").shows("End-of-day seals", "main")


def floor_screens(browser, server):
    # The demo's call is old enough to have gone to the managers, so the dealer calls again.
    dealer = server.client("dealer3")
    send(dealer, 3, {"type": "take_table"}).raise_for_status()
    dealer.post("/calls/1/cancel").raise_for_status()
    call = dealer.post("/tables/3/calls", json={"reason": "mucked_hand"}).json()["id"]

    podium = visit(sign_in(browser, server, "floor2", PODIUM), "/floor")
    yield "floor-map", turn_on_sound(podium.shows("Demo table 30", "main"))
    visit(podium, "/seating").touch("#table-1 button").shows("Seat them", "#list-1")
    podium.page.locator(".toast").wait_for(state="hidden")
    yield "host-seats", podium

    phone = visit(sign_in(browser, server, "floor1", PHONE), "/floor")
    yield "floor-console", turn_on_sound(phone.shows("Touch to answer", ".calls"))
    yield "floor-call", phone.touch(f'[data-call="{call}"]').shows("Your ruling", ".rulings")
    phone.touch('[data-rule="retrieve-3"]').tap("reason-0")
    yield "floor-ruling", phone.shows("Record the ruling", ".sheet")
    phone.tap("record").shows("Ruled", ".rulings")

    desk = sign_in(browser, server, "floor2", DESKTOP)
    visit(desk, "/floor#hand/1").shows("Make an adjustment", ".rulings")
    yield "floor-hand", turn_on_sound(desk)
    yield "floor-rotation", visit(desk, "/rotation").shows("Demo dealer", ".rows")


def manager_screens(browser, server):
    yield "manager-review", sign_in(browser, server, "manager1", PODIUM).shows("Drop by game", "h2")
    screen = visit(sign_in(browser, server, "manager1", TALL_DESKTOP), "/setup/games")
    screen.page.get_by_role("link", name="Mexican Poker 2/4", exact=True).click()
    yield "manager-game", screen.shows("Name on the lists", "main")
    page = visit(screen, "/counts").page
    page.fill('[name="counts.0.box_number"]', "17")
    page.fill('[name="counts.0.amount"]', "212")
    page.select_option("[name=second_counter]", "floor2")
    press(screen, "Save")
    page.locator(".toast").wait_for()
    page.locator(".toast").wait_for(state="hidden")
    yield "cage-counts", screen.shows("$212", "main .rows")


def dealer_screens(browser, server):
    tablet = Tablet(browser, server)
    tablet.enroll(open_table(tablet.floor, SEATING, collection=100))
    tablet.sign_in("dealer1").tap("start_hand").cards("Kh 7c Qh 2s 5d 3h 4c")
    tablet.touch('[data-to="400"]').tap("call", "call", "fold", "fold", "fold")
    yield "tablet-betting", tablet.synced().shows("Seat 7 to act")
    yield "tablet-seat", tablet.seat(2).shows("Mucked hand", ".sheet")
    tablet.tap("close", "call").synced().card_of(3, "??").cards("Jk").synced()
    tablet.cards("Kc 7d 6s").synced().tap("bet", "called_round").synced()
    tablet.cards("2c 3c Qd Js").synced().tap("bet", "called_round").synced()
    tablet.cards("5h Ad 4h 6d").synced().tap("checked_round")
    yield "tablet", tablet.synced().shows("to show")
    tablet.go_offline().seat(7).tap("fold").seat(1)
    tablet.page.locator('[data-tap="fold"]:enabled').wait_for()
    yield "tablet-offline", tablet

    tablet = Tablet(browser, server)
    seating = "sit 1; sit 2; sit 3; sit 5; sit 6; sit 7"
    tablet.enroll(open_table(tablet.floor, seating, "summary", "Table 8", collection=100))
    tablet.sign_in("dealer2").seat(5)
    tablet.page.locator(".huge:enabled").wait_for()
    yield "tablet-one-touch", tablet.shows("seat 5 wins", ".latest")
    tablet.tap("read_showdown").enter_hands({3: "2c 4c 6c Jc up", 6: "Ad Ah As 7d 7h"})
    yield "tablet-showdown", tablet.shows("Seat 3 wins", ".verdict")
    tablet.tap("close", "pick_up").enter_hands({2: "6c Jc 4c", 5: "Kd 6s 3d"})
    yield "tablet-pick-up", tablet.tap("bet").keys(8).ok()

    tablet = Tablet(browser, server)
    omaha = open_table(tablet.floor, seating, "summary", "Table 9", "omaha", high_low=True)
    tablet.enroll(omaha).sign_in("dealer4").tap("read_showdown").cards("Ts 4d 7c 8h Kd")
    tablet.enter_hands({2: "Ac 2c Th Td", 5: "Ad 2d Qs Qh", 7: "Kc Ks 3h 5h"})
    tablet.tap("pot").keys(60).ok().tap("side_pot").keys(80).ok().tap("seat-2", "seat-5", "done")
    yield "tablet-omaha", tablet.shows("Main pot", ".paid")


def player_screens(browser, server):
    floor = server.client("floor2")
    first = open_table(floor, 'sit 3 player="01001"', name="Table 11")
    move = {"seat": 3, "to_table": open_table(floor, "", name="Table 12"), "to_seat": 5}
    floor.post(f"/tables/{first}/moves", json=move).raise_for_status()
    page = visit(sign_in(browser, server, "floor2", DESKTOP), "/players/1")
    yield "host-player", page.shows("Visits: 1", "#summary")


def lan_screens(browser, folder):
    """Yield the screens of a new room with --lan, which the server's own machine gets by HTTP."""
    (backups := folder / "backups").mkdir(parents=True)
    port = free_port()
    flags = ("--lan", "--host", "127.0.0.1", "--name", "floor.test", "--http-port", str(port))
    server = Server(folder, *flags, FLOORCALL_BACKUPS=str(backups))
    try:
        server.address = f"http://127.0.0.1:{port}"
        screen = Screen(browser, server, (820, 1280), "en-US")
        yield "start", visit(screen, "/start?device=ipad").shows("Trust the room", "main")
        visit(screen, re.search(r"/setup/\S+", server.output)[0])
        fill(screen.page, name="Demo manager", username="manager", password="a long pass phrase")
        press(screen, "Create and sign in")
        screen.page.locator(".menu").wait_for()
        visit(screen, "/setup/health").page.get_by_text("restored and verified").wait_for(
            timeout=120_000
        )
        yield "manager-health", screen
    finally:
        server.stop()


def save(page, file):
    """Write the visible page as a PNG, cut off below its content."""
    size = page.viewport_size
    if page.locator("header.top").count():  # the tablet has no such header, and fills its screen
        main = page.locator("main").bounding_box()
        size["height"] = min(size["height"], main["y"] + main["height"])
    page.locator(".touched").first.wait_for(state="detached")
    png = page.screenshot(clip={"x": 0, "y": 0, **size}, animations="disabled")
    # A palette of 256 colors looks the same, and more than halves the file.
    image = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, dither=Image.Dither.NONE)
    image.save(file, optimize=True)


def main():
    parser = argparse.ArgumentParser(prog="./run screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs" / "images")
    folder = parser.parse_args().folder
    if CHROMIUM is None:
        sys.exit("Chromium is missing. Install it, or set FLOORCALL_CHROMIUM to its path.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGS)
        server = Server(Path(scratch), "--demo")
        try:
            # The dealer's and the player's screens add tables to the room, so they come last.
            earlier = (auditor_screens, floor_screens, manager_screens)
            of_the_demo = [
                one(browser, server) for one in (*earlier, dealer_screens, player_screens)
            ]
            for name, screen in chain(*of_the_demo, lan_screens(browser, Path(scratch) / "lan")):
                save(screen.page, folder / f"{name}.png")
                print(f"{name}.png")
        finally:
            browser.close()
            server.stop()


if __name__ == "__main__":
    main()
