"""Times a dealer's sign-in, a floor call's way to the console, and opening that call."""

import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.tablet import CHROMIUM, CHROMIUM_ARGS, Phone, Tablet, open_table
from tests.serving import Server
from tests.support import FLOORCALL

ROUNDS = 15
waits = defaultdict(list)


@contextmanager
def timed(what):
    began = time.perf_counter()
    yield
    waits[what].append(time.perf_counter() - began)


def until(screen, selector):
    screen.page.wait_for_function(f"() => document.querySelector('{selector}')", polling=10)


def measure(browser, server):
    tablet, phone = Tablet(browser, server), Phone(browser, server, "floor1")
    tablet.enroll(open_table(tablet.floor, "sit 1; sit 2; sit 3; sit 4; sit 5; sit 6; sit 7"))
    tablet.sign_in("dealer1").tap("start_hand").cards("Ad 7c Qh 2s 5d 3h 4c").synced()
    dealer = server.account("dealer1")
    demo_calls = server.client("floor1").get("/calls").json()["results"]
    first_call = 1 + max(call["id"] for call in demo_calls)
    for call in range(first_call, first_call + ROUNDS):
        tablet.tap("dealer").keys(dealer.badge).ok().keys(dealer.pin[:-1])
        with timed("last digit of a PIN to the table"):
            until(tablet.keys(dealer.pin[-1]), ".felt")
        with timed("Call the floor to the console's alert"):
            tablet.tap("call_floor")
            until(phone, f'[data-call="{call}"]')
        with timed("the alert to the desk with its rulings"):
            until(phone.touch(f'[data-call="{call}"]'), ".option")
        tablet.tap("cancel_call").synced()
        phone.touch(".back")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        # The tests' cheap password hashes would hide most of the wait for a sign-in.
        server = Server(Path(folder), "--demo", program=[FLOORCALL])
        try:
            measure(
                playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGS), server
            )
        finally:
            server.stop()
    for what, seconds in waits.items():
        print(f"{what}: {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")
