"""Tests hold'em, Omaha and stud by touch, on the felt that they share with Mexican Poker."""

import pytest

from tests.browser.forms import fill, press, shows
from tests.browser.tablet import Phone
from tests.browser.webkit import expect

pytestmark = pytest.mark.slow

UNCOUNTED = "sit 1; sit 2; sit 3; sit 4"


def cards_in(tablet, where):
    return tablet.page.locator(f"{where} .card").evaluate_all(
        "(cards) => cards.map(({ dataset }) => dataset.card).join(' ')"
    )


def reloaded(tablet):
    tablet.saved()
    tablet.page.reload()
    tablet.page.locator(".bar.offline").wait_for()
    return tablet


def test_an_omaha_showdown_with_a_quartered_side_pot_is_read(signed_in_tablet):
    tablet = signed_in_tablet(UNCOUNTED, recording="summary", game="omaha", high_low=True)
    tablet.tap("read_showdown").cards("Ts 4d 7c 8h Kd")
    tablet.enter_hands({1: "Ac 2c Th Td", 2: "Ad 2d Qs Qh", 3: "Kc Ks 3h 5h"})
    tablet.shows("Seat 3 playsK", ".plays").shows("8-7-5-4-3 low", ".plays")
    tablet.tap("pot").keys(60).ok().tap("side_pot").keys(80).ok().tap("seat-1", "seat-2", "done")
    expect(tablet.page.locator(".paid")).to_have_text(
        [
            "Main pot $60 High: $30 to seat 3 Low: $15 each to seats 1, 2",
            "Side pot 1 $80 High: $40 to seat 1 Low: $20 each to seats 1, 2",
        ]
    )
    assert tablet.layout_problems() == []
    hand = tablet.tap("record_hand").shows("split $140", ".latest").view()["hand"]
    assert [pot["won"] for pot in hand["showdown"]["pots"]] == [
        {"1": 1500, "2": 1500, "3": 3000},
        {"1": 6000, "2": 2000},
    ]


def test_the_floor_rules_on_a_premature_turn_with_no_cards_entered(signed_in_tablet, new_tablet):
    tablet = signed_in_tablet(UNCOUNTED, recording="summary", game="holdem")
    tablet.tap("call_floor", "why-board_error").synced()
    phone = new_tablet(Phone, username="floor1").answer(tablet)
    phone.shows("Flop, turn or river", ".heading").tap("answer-1-0")
    phone.shows("Which came too early?", ".fact").tap("answer-2-1")
    phone.rule("guided").record().shows("Burn, and deal a new turn", ".ruled")
    tablet.shows("Demo floor 1 ruled", ".latest")


def test_a_holdem_hand_is_logged_through_an_outage(signed_in_tablet):
    tablet = signed_in_tablet(game="holdem", structure="pot_limit", straddle="under_the_gun")
    tablet.tap("start_hand").shows("Deal all DOWN")
    assert cards_in(tablet, ".slot-1") == "?? ??"
    tablet.tap("straddle").shows("Seat 1 to act: $3 to call")
    expect(tablet.page.locator(".status .bet")).to_have_text(["$1", "$2", "$4"])
    tablet.tap("fold").shows("Seat 2 to act").tap("bet_pot").shows("$9 to call").tap("call")
    tablet.cards("Ts 4d 7h").synced().touch('.board-cards [data-card="7h"]').cards("7c")
    tablet.synced().tap("checked_round").synced().go_offline()

    tablet.cards("8h").seat(2).tap("bet").keys(10).ok().seat(3).tap("call")
    expect(tablet.page.locator(".status .bet")).to_have_text(["$10", "$10"])
    reloaded(tablet).cards("Kd")
    assert cards_in(tablet, ".board-cards") == "Ts 4d 7c 8h Kd"
    expect(tablet.page.locator(".status .bet")).to_have_count(0)
    tablet.seat(2).tap("check").seat(3).tap("check").seat(2).cards("Ac Kc").seat(3).cards("Th Td")
    assert cards_in(tablet, ".slot-3") == "Th Td"

    tablet.go_online().shows("Seat 3 wins: three of a kind", ".verdict")
    assert tablet.layout_problems() == []
    assert tablet.tap("push").synced().view()["hand"]["net"] == {"1": -100, "2": -2300, "3": 2400}


def test_a_holdem_hand_begins_offline(signed_in_tablet):
    tablet = signed_in_tablet(game="holdem").go_offline().tap("start_hand")
    tablet.seat(3).tap("call").shows("$2", ".slot-3 .bet").seat(1).tap("fold").seat(2).tap("check")
    reloaded(tablet.cards("Ts 4d 7h")).touch('.board-cards [data-card="7h"]')
    tablet.touch('.sheet [data-card="7c"]').seat(2).tap("fold", "push")
    hand = tablet.go_online().view()["hand"]
    assert (hand["board"], hand["net"]) == (["Ts", "4d", "7c"], {"1": -100, "2": -200, "3": 300})


def test_a_stud_hand_is_logged_through_an_outage(signed_in_tablet):
    tablet = signed_in_tablet(game="seven_card_stud", high_low=True)
    expect(tablet.seat(1).page.locator(".seat .button, [data-tap=move_button]")).to_have_count(0)
    tablet.tap("close", "start_hand").cards("2c Td 9h").synced().go_offline()

    tablet.seat(1).tap("bring_in").seat(2).tap("call").seat(3).tap("fold")
    expect(tablet.page.locator(".status .bet")).to_have_text(["$1", "$1"])
    for one, two in (("3c", "Tc"), ("4c", "Jd"), ("8d", "Qd")):
        tablet.seat(1).cards(one).seat(2).cards(two).seat(2).tap("check").seat(1).tap("check")
    reloaded(tablet).seat(2).tap("check").seat(1).tap("check").seat(2).cards("Ac 5d Ks")
    assert cards_in(tablet, ".slot-2") == "5d Ks Td Tc Jd Qd Ac"

    tablet.go_online().shows("Seat 1 to show").cards("Ah 2h 7d")
    tablet.shows("7-4-3-2-A low", ".slot-1 .named")
    expect(tablet.page.locator(".half")).to_have_text(["High: $3 to seat 2", "Low: $2 to seat 1"])
    assert tablet.tap("push").synced().view()["hand"]["net"] == {"1": 0, "2": 100, "3": -100}


def test_a_holdem_hand_is_logged_from_the_turn(signed_in_tablet):
    tablet = signed_in_tablet(UNCOUNTED, recording="summary", game="holdem")
    tablet.tap("pick_up", "seat-1", "bet").keys(4).ok().tap("seat-2", "out", "seat-3")
    tablet.cards("Ts 4d 7c 8h").shows("The turn", "[data-tap=board]").tap("done").keys(20).ok()
    tablet.shows("Seat 3 to act: $4 to call").tap("call").cards("Kd").tap("checked_round")
    # Seat 3 shows out of order, and its second card must not go to seat 1.
    tablet.shows("Seat 1 to show").touch('[data-of="3"]:first-child').cards("Th").synced()
    tablet.cards("Td Ac Kc").shows("Three tens", ".slot-3 .named")
    tablet.tap("push").shows("seat 3 wins $28", ".latest")
    assert tablet.view()["hand"]["picked_up"]["street"] == 3


def test_the_dealer_is_asked_whether_studs_last_down_card_has_come(signed_in_tablet):
    tablet = signed_in_tablet(UNCOUNTED, recording="summary", game="seven_card_stud")
    tablet.tap("pick_up").enter_hands({1: "2c 3c 4c 8d", 2: "Td Tc Jd Qd"}).tap("done")
    tablet.keys(40).ok().shows("Seventh street", "[data-tap=choice-1]").tap("choice-1")
    tablet.shows("Seat 2 to act")
    assert cards_in(tablet, ".slot-1") == "?? ?? 2c 3c 4c 8d ??"


def test_a_manager_adds_a_game_from_a_preset_without_its_optional_amounts(open_page, demo):
    page = open_page("/setup/games?game=omaha")
    press(page, "As in the TDA rules")
    fill(page, name="Omaha by the form", rules__small_blind="1", rules__big_blind="2")
    fill(page, fees__per="From the pot, each hand", fees__full_from_street="The turn")
    press(page, "Save")
    shows(page, "Omaha by the form")
    saved = demo.client("manager1").get("/rule-sets?limit=500").json()["results"]
    (one,) = (one["versions"][-1] for one in saved if one["name"] == "Omaha by the form")
    assert (one["rules"]["max_raises"], one["fees"]["full_from_street"]) == (4, 3)
