"""Fixtures that open the real pages in Chromium, against the demo server."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.forms import fill
from tests.browser.tablet import CHROMIUM, CHROMIUM_ARGS, Screen, Tablet, open_table

MISSING = (
    "Chromium is missing. Install it (`apt install chromium`), "
    "or set FLOORCALL_CHROMIUM to the path of Chromium or Chrome."
)


# Playwright keeps an event loop running, and Django's ORM refuses to work inside one. So the
# browser must not outlive this package's tests.
@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("FLOORCALL_NEEDS_ALL") else pytest.skip)(MISSING)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGS)


@pytest.fixture
def new_tablet(browser, demo):
    """Return a factory of phones and unenrolled tablets. A script error on any fails the test."""
    made = []
    demo.client("manager1").patch("/room", json={"discreet": False}).raise_for_status()

    def make(kind=Tablet, **screen):
        made.append(kind(browser, demo, **screen))
        return made[-1]

    yield make
    for tablet in made:
        tablet.context.close()
    assert [error for tablet in made for error in tablet.errors] == []


@pytest.fixture
def signed_in_tablet(new_tablet):
    """Return a factory that opens a table and gives its tablet, with dealer1 signed in."""

    def make(seating="sit 1 10000; sit 2 10000; sit 3 10000", screen=None, **table):
        tablet = new_tablet(**(screen or {}))
        return tablet.enroll(open_table(tablet.floor, seating, **table), dealer="dealer1")

    return make


@pytest.fixture
def open_page(new_tablet, demo):
    """Return a function that opens a path in a new browser, signed in with a password."""

    def open_(path, username="manager1", locale="en-US"):
        page = new_tablet(Screen, size=(1280, 900), locale=locale).page
        page.goto(f"{demo.address}{path}")
        fill(page, username=username, password=demo.account(username).password)
        page.click("main button")
        page.locator(".menu").wait_for()
        page.wait_for_load_state()  # a swipe is heard only once the page's scripts have loaded
        return page

    return open_
