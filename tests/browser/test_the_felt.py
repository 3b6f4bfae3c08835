"""Tests that the tablet shows what is so, and that its Undo and its keypads can be trusted."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import open_table
from tests.serving import eventually, send
from tests.support import DEALT, RULES, SHOWDOWN, WON, commands

pytestmark = pytest.mark.slow

THREE = "sit 1 10000; sit 2 10000; sit 3 10000;"


def from_the_floor(tablet, script):
    send(tablet.floor, tablet.table, {"commands": commands(script)}).raise_for_status()
    return tablet


def test_a_discreet_screen_shows_no_folded_card_no_gray_card_and_no_stack(new_tablet, demo):
    demo.client("manager1").patch("/room", json={"discreet": True}).raise_for_status()
    tablet = new_tablet()
    seating = f"sit 1 700; sit 2 12300; sit 3 12300; start_hand; {DEALT} bet 2 400; fold 3"
    tablet.enroll(open_table(tablet.floor, seating), dealer="dealer1")
    expect(tablet.page.locator('[data-tap="all_in"]')).to_have_text("All-in")
    tablet.tap("call").shows("Deal seat 1 UP")
    for hidden in (".slot-3 .card", ".grid .seen", ".stack"):
        expect(tablet.page.locator(hidden)).to_have_count(0)
    tablet.cards("Qh").shows("Not recorded", ".sheet").tap("close").seat(2).shows("$118", "h2")


def test_undo_takes_back_a_mistyped_fill_and_every_entry_is_acknowledged(signed_in_tablet):
    tablet = signed_in_tablet(THREE, recording="summary").seat(2).synced()
    tablet.tap("table", "fill").keys(900).ok().shows("Fill: $900", ".latest")
    tablet.shows("Fill: $900", ".undo").tap("undo").shows("Taken back: Fill: $900", ".latest")
    tablet.tap("menu-1", "add_chips").keys(50).ok().shows("Seat 1 adds chips: $50", ".latest")
    tablet.tap("table", "latest")
    expect(tablet.page.locator(".lines li")).to_contain_text(
        ["adds chips", "Taken back", "Fill", "Hand 1: seat 2 wins"]
    )
    assert tablet.view()["hand"]["phase"] == "complete"


def test_undoing_next_hand_leaves_the_push_to_undo(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {WON}").tap("push", "start_hand").synced()
    tablet.tap("undo").shows("The end of hand 1", ".undo")
    expect(tablet.page.locator(".called-off")).to_have_count(0)
    tablet.tap("undo").shows("Push the pot").shows("Hand 1", ".bar")


def test_finishing_as_a_summary_asks_first_and_asks_who_won(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {DEALT} bet 2 400; fold 3")
    tablet.tap("finish_as_summary").shows("is not refereed", ".consequence")
    expect(tablet.page.locator('[data-tap="winner-3"]')).to_have_count(0)
    assert tablet.tap("close").view()["hand"]["phase"] == "betting"
    tablet.tap("finish_as_summary", "split", "seat-1", "seat-2", "done")
    tablet.shows("Hand 1: seats 1 and 2 split the pot", ".latest")


def test_a_pot_paid_otherwise_is_shown_as_it_was_paid(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {SHOWDOWN} show 2 Ks; show 3 Ah; show 1 As")
    from_the_floor(tablet, 'push paid={"3":1500} as_played')
    tablet.shows("Paid instead$15to seat 3", ".pot.won").shows("seat 3 wins $15", ".latest")
    expect(tablet.page.locator(".seat.wins .plate b")).to_have_text(["3"])
    expect(tablet.page.locator(".center")).not_to_contain_text("seat 2")


def test_a_new_player_does_not_get_the_last_occupants_hand(signed_in_tablet):
    tablet = signed_in_tablet(f'{THREE} start_hand; {WON} push; stand 1; sit 1 5000 player="New"')
    tablet.shows("New", ".slot-1").shows("$1", ".slot-3 .gain")
    expect(tablet.page.locator(".slot-1 :is(.card, .gain)")).to_have_count(0)


def test_a_running_hand_keeps_its_own_stakes_and_a_void_is_shown(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand")
    rules = RULES | {"small_bet": 1000, "big_bet": 2000}
    higher = {"name": "Mexican Poker 10/20", "game": "mexican_poker", "rules": rules}
    rule_set = tablet.server.client("manager1").post("/rule-sets", json=higher).json()["id"]
    tablet.floor.patch(f"/tables/{tablet.table}", json={"rule_set": rule_set}).raise_for_status()
    from_the_floor(tablet, DEALT).shows("must open").shows("$4/$8", ".bar")
    from_the_floor(tablet, 'void reason="Fouled"').shows("Void hand", ".called-off")
    tablet.shows("Next: $10/$20", ".bar").shows("Demo floor 2 ruled", ".latest")


def test_five_players_are_seated_with_chips_in_ten_touches_at_seven_seats(signed_in_tablet):
    tablet = signed_in_tablet(None)
    expect(tablet.page.locator(".seat")).to_have_count(7)
    stacks = [10000, 20000, 6000, 30000, 10000]
    for seat, stack in enumerate(stacks, start=1):
        tablet.seat(seat).tap(f"sit-{stack}")
    assert tablet.taps == 10
    assert [seat["stack"] for seat in tablet.synced().view()["seats"]] == stacks


def test_the_keypad_says_why_ok_is_off_and_asks_about_a_huge_amount(signed_in_tablet):
    tablet = signed_in_tablet(chip=200, ante=200).seat(1).tap("add_chips")
    tablet.keys(0).shows("more than $0", ".error").keys(3).shows("a multiple of $2", ".error")
    expect(tablet.page.locator('[data-key="OK"]')).to_be_disabled()
    tablet.keys(999998).ok().shows("$3,999,998 is a lot", ".consequence").tap("retype", "close")
    assert tablet.view()["seats"][0]["stack"] == 10000
    tablet.tap("table", "fill").keys(6000).ok().tap("large_amount").shows("$6,000", ".latest")


def test_two_swapped_cards_are_swapped_back(signed_in_tablet):
    tablet = signed_in_tablet(f"{THREE} start_hand; {DEALT}").card_of(1, "7c").cards("Kd")
    tablet.shows("7♣︎ and K♦︎ change places", ".consequence").tap("confirm").shows(
        "Seat 1 must open"
    ).shows("Swapped back", ".undo")


def test_a_canceled_sign_in_leaves_nothing_behind(signed_in_tablet):
    tablet = signed_in_tablet().tap("dealer").keys(12).ok().keys(34).tap("close", "dealer")
    expect(tablet.page.locator(".field b")).to_have_text(["", ""])


@pytest.mark.parametrize("touches", [("language", "dealer"), ("dealer", "language")])
def test_spanish_at_a_dealer_change_is_saved_to_the_one_who_comes(signed_in_tablet, touches):
    def language_of(username):
        return tablet.server.client(username).get("/me").json()["language"]

    tablet = signed_in_tablet().tap("dealer").sign_in("dealer3").tap(*touches)
    tablet.sign_in("dealer4").shows("siguiente mano")
    eventually(lambda: language_of("dealer4") == "es")
    assert language_of("dealer3") == "en"
    tablet.tap("language").shows("next hand")
    eventually(lambda: language_of("dealer4") == "en")
