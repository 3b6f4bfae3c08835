"""Tests house options and errors at the table, on the tablet, the phone and the setup page."""

import pytest
from playwright.sync_api import expect

from tests.browser.case_player import play_case
from tests.browser.forms import fill, follow, press, shows
from tests.browser.tablet import Phone
from tests.support import DEALT, THIRD, WON, accepted_commands, cases, commands

pytestmark = pytest.mark.slow

UP_OR_DOWN = {
    "first_card": "up",
    "turn_up": "in_turn",
    "heads_up_cap": True,
    "first_button": "lowest_seat",
}
THREE = "sit 1 10000; sit 2 10000; sit 3 10000;"


def test_a_hand_asked_up_or_down_with_a_premature_card_settled_by_phone(
    signed_in_tablet, new_tablet
):
    tablet, phone = signed_in_tablet(**UP_OR_DOWN), new_tablet(Phone, username="floor1")
    tablet.tap("start_hand").shows("Deal seat 2 UP").cards("Kd Qh 7c").shows("Deal all DOWN")
    tablet.touch('[data-to="400"]').tap("called_round").shows("Seat 2: up or down?").cards("3c")
    tablet.shows("Seat 3: up or down?").card_of(3, "??").cards("2h")
    tablet.shows("Deal seat 3 DOWN. Seat 1: up or down?").card_of(1, "??").cards("4s")
    tablet.shows("Deal seat 1 DOWN. Seat 2 to act")
    tablet.tap("check", "bet", "call").synced()

    tablet.tap("irregularity", "stray_card_premature").shows("It is set aside", ".consequence")
    tablet.cards("5d").synced().tap("call_floor", "why-stray_card")
    phone.answer(tablet).shows("Card dealt too early: it does not play", ".option")
    phone.rule("does_not_play_premature").shows("Seat 2 to act: $4 to call", ".sheet").record()

    tablet.tap("call").shows("Seat 2: up or down?")
    expect(tablet.page.locator('.grid [data-card="5d"]')).to_be_disabled()
    tablet.cards("5h 6s Jd").tap("checked_round").cards("4d 2c 6d").tap("checked_round")
    tablet.shows("Seat 3 to show").cards("7h As Kh").tap("push").synced()
    third_street = [(c["type"], c["seat"]) for c in tablet.record()["commands"][9:14]]
    assert third_street == [("deal", 2), ("turn_up", 3), ("deal", 3), ("turn_up", 1), ("deal", 1)]
    assert tablet.view()["hand"]["net"] == {"1": -900, "2": 1800, "3": -900}


def with_turn_ups_first(case):
    """Return the same hand at a table where all turn up before the street's first card."""
    played, street_began, dealt = [], 0, set()
    for command in accepted_commands(case):
        if command["type"] not in ("deal", "turn_up"):
            street_began, dealt = len(played) + 1, set()
        elif command["seat"] in dealt:  # nobody could bet, so the next street follows at once
            street_began, dealt = len(played), set()
        if command["type"] == "deal":
            dealt.add(command["seat"])
        played.insert(street_began if command["type"] == "turn_up" else len(played), command)
    rules = case["rules"] | {"turn_up": "before_street"}
    return case | {"rules": rules, "commands": played, "expect": case["expect"] | {"refused": []}}


def test_turning_up_in_turn_takes_no_more_touches(signed_in_tablet):
    for case in cases("mexican-poker-house-options")[:4]:
        in_turn, all_first = (
            play_case(signed_in_tablet(None, **one["rules"]), one)
            for one in (case, with_turn_ups_first(case))
        )
        assert in_turn <= all_first


def test_a_card_that_is_refused_can_be_kept_as_one_that_does_not_play(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {THIRD} check 2; bet 3 400; call 1")
    tablet.seat(1).tap("deal").cards("5d").shows("No card is due", ".consequence")
    tablet.tap("as_stray", "choice-0").synced().shows("Seat 2 to act")
    tablet.go_offline().seat(2).tap("stray_card", "choice-1", "without").go_online()
    assert tablet.record()["commands"][-2:] == commands(
        "stray_card premature 5d 1; stray_card boxed seat=2"
    )


def test_a_string_raise_and_a_player_who_leaves(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {DEALT} bet 2 400")
    tablet.seat(3).tap("string_raise").shows("It is a call of $4", ".consequence").tap("confirm")
    tablet.synced().seat(1).tap("stand").shows("hand is dead", ".consequence").tap("confirm")
    tablet.shows("Deal seat 2 UP")
    assert [event["command"] for event in tablet.events()[-3:]] == commands(
        "string_raise 3; abandoned 1; stand 1"
    )


def test_a_player_who_leaves_while_the_tablet_is_offline(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {THIRD}")
    tablet.go_offline().seat(2).tap("seating", "stand").shows("they leave it", ".consequence")
    tablet.tap("confirm").seat(3).tap("check").seat(1).tap("check").go_online()
    assert tablet.shows("Deal seat 1 UP").view()["hand"]["live"] == [1, 3]


def test_the_floor_corrects_the_button_at_the_tablet(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {WON} push")
    tablet.tap("irregularity", "correct_button", "choice-2").badge_and_pin("floor1")
    expect(tablet.page.locator(".sheet")).to_have_count(0)
    tablet.synced().page.reload()
    tablet.tap("start_hand").shows("Deal all DOWN, then seat 1 UP").synced()
    assert tablet.view()["hand"]["button"] == 3


def test_a_buy_in_outside_the_limits_can_be_recorded_as_played(signed_in_tablet):
    tablet = signed_in_tablet(min_buy_in=4000)
    expect(tablet.page.locator(".seat")).to_have_count(7)
    tablet.seat(4).tap("sit").keys(20).ok().shows("The least buy-in is $40", ".consequence")
    tablet.tap("as_played").synced().shows("$20", '[data-seat="4"]')


def test_an_illegal_move_stands_by_the_floor_and_play_goes_on(signed_in_tablet):
    seating = "sit 1; sit 2; sit 3; move_button 3; start_hand; layout 3o"
    tablet = signed_in_tablet(seating, game="knights_templar")
    tablet.cards("5c").shows("Not recorded", ".sheet")
    expect(tablet.page.locator('[data-tap="as_note"]')).to_have_count(0)
    tablet.tap("let_stand", "choice-0").badge_and_pin("floor1").shows("Seat 2 to play")
    tablet.synced().seat(2).tap("stand", "confirm").shows("Seat 3 to play")
    tablet.cards("6c").shows("Seat 1 to play")


def test_a_manager_starts_from_a_preset_and_adds_a_rule(new_tablet, demo):
    page = new_tablet(Phone, username="manager1", size=(1280, 900)).page
    page.goto(f"{demo.address}/setup/games?game=mexican_poker")
    fill(page, name="Asked in turn", rules__small_bet="4", rules__big_bet="8")
    fill(page, rules__min_buy_in="40", rules__approval_number="GEGA-000000")
    press(page, "Up or down, asked in turn")
    expect(page.locator('[aria-pressed="true"]')).to_have_text("Up or down, asked in turn")
    press(page, "Save")
    shows(page, "Asked in turn", ".rows")
    page.goto(f"{demo.address}/floor/rules")
    follow(page, "Asked in turn")
    for words in ("up or down?", "Least buy-in: $40", "State approval number: GEGA-000000"):
        shows(page, words)
    page.fill("#add-mexican_poker [name=english]", "One player to a hand.")
    press(page, "Add the rule")
    shows(page, "House rule 1: One player to a hand.")
