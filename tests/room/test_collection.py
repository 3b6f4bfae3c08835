"""Test fees, waivers, time charges, the promotional drop and a table's slips."""

import pytest

from dealing import replay
from dealing.money.fees import Fees, Rate
from floor.audit.audits import catch_up
from tables.history.verification import verify_table
from tests.support import RULES, WON, pdf_text

SEATED = "take_table; sit 1 10000; sit 2 10000; sit 3 10000"
REASON = 'reason="Short"'


def fees(per, *rates):
    return {
        "per": per,
        "rates": [dict(zip(("players", "amount", "promo"), r, strict=False)) for r in rates],
    }


@pytest.fixture
def table_with_fees(dealer, floor):
    def open_table(*schedule, seating=SEATED):
        new = {"name": "T", "game": "mexican_poker", "rules": RULES, "fees": fees(*schedule)}
        dealer.play(table := floor.post("tables", new, 201)["id"], seating)
        return table

    return open_table


def money(view):
    return view["hand"]["net"], view["hand"]["house"], view["hand"].get("promo", 0)


def collection_report(auditor, table):
    return auditor.get("report")["collection"][str(table)]


@pytest.mark.parametrize(
    ("schedule", "paid", "house", "promo"),
    [
        (("seat", (2, 100), (3, 200), (4, 300)), (200, 200, 200), 600, 0),
        (("hand", (5, 700), (2, 400, 100)), (0, 0, 500), 400, 100),
        (("seat", (4, 100)), (0, 0, 0), 0, 0),
        (("half_hour", (2, 500, 200)), (0, 0, 200), 0, 200),
    ],
)
def test_a_hand_pays_by_the_players_dealt_in(
    dealer, auditor, table_with_fees, schedule, paid, house, promo
):
    table = table_with_fees(*schedule, seating=f"{SEATED}; sit 4; hold 4; move_button 3")
    view = dealer.play(table, f"start_hand; {WON} push")
    net = {
        str(seat): won - fee for seat, won, fee in zip("123", (-100, 200, -100), paid, strict=True)
    }
    assert money(view) == (net, house, promo)
    assert [seat["stack"] for seat in view["seats"][:3]] == [10_000 + net[seat] for seat in "123"]
    assert money({"hand": replay(auditor.get(f"hands/{view['hand']['id']}/record"))}) == money(view)
    catch_up(table)
    assert auditor.get(f"hands/{view['hand']['id']}/audit")["status"] == "clean"


def test_the_audit_finds_a_wrong_rate(dealer, auditor, table_with_fees, monkeypatch):
    table = table_with_fees("hand", (2, 400, 100), (3, 500, 100))
    monkeypatch.setattr(Fees, "rate", lambda fees, players: Rate(2, 400, 100))
    dealer.play(table, "next_hand")
    catch_up(table)
    (exception,) = auditor.get("exceptions")["results"]
    assert exception["failures"][0]["detail"] == "The house took $4, where $5 was due."


def test_a_button_that_cannot_pay_is_left_out(dealer, table_with_fees):
    table = table_with_fees(
        "hand", (2, 300), (3, 500), seating="take_table; sit 1 400; sit 2 900; sit 3 500"
    )
    assert money(dealer.play(table, "next_hand")) == ({"1": 0, "2": -300}, 300, 0)


@pytest.mark.parametrize(
    ("new", "field"),
    [
        ({"fees": fees("seat", *((n, 100) for n in range(2, 8)))}, "fees.rates"),
        ({"fees": fees("seat", (2, 100), (2, 200))}, "fees.rates"),
        ({"fees": fees("seat", (2, 50))}, "fees.rates[0].amount"),
        ({"fees": fees("share", (2, 100))}, "fees.per"),
        ({"fees": fees("seat", (2, 100)), "rules": RULES | {"collection": 100}}, "fees"),
    ],
)
def test_invalid_fees_are_refused(floor, new, field):
    body = {"name": "T", "game": "mexican_poker", "rules": RULES} | new
    assert floor.post("tables", body, 400)["field"] == field


def test_a_waiver_needs_the_floor_and_a_reason_and_outlasts_a_misdeal(
    dealer, floor, auditor, table
):
    assert dealer.refused(table, f"waive {REASON}") == (403, "forbidden")
    assert floor.refused(table, "waive") == (400, "invalid")
    floor.play(table, f"waive 2 times=2 {REASON}; start_hand; misdeal {REASON}")
    assert [dealer.play(table, "next_hand")["hand"]["house"] for _ in range(3)] == [200, 200, 300]
    catch_up(table)
    assert auditor.get("exceptions")["results"] == []
    found = collection_report(auditor, table)
    assert (found["expected"], found["recorded"], found["waived"]) == (700, 700, 200)
    assert "Collection waived, seat 2" in pdf_text(auditor.get("report.pdf").content)


def test_time_is_charged_once_a_half_hour_and_a_missed_charge_shows(
    clock, dealer, floor, auditor, table_with_fees
):
    table = table_with_fees("half_hour", (2, 500), seating=f"{SEATED}; hold 3")
    floor.play(table, f"waive 1 {REASON}")
    heads_up = "deal 1 ??; deal 2 ??; deal 1 7c; deal 2 Kd; bet 2 400; fold 1; push"
    view = dealer.play(table, f"time_charge; start_hand; {heads_up}")
    assert [seat["stack"] for seat in view["seats"]] == [9900, 9600, 9500]
    clock.wait(minutes=29)
    assert dealer.refused(table, "time_charge") == (409, "already_charged")
    clock.wait(minutes=1)
    dealer.play(table, "next_hand; next_hand")
    found = collection_report(auditor, table)
    assert (found["expected"], found["recorded"], found["waived"]) == (2500, 1000, 500)
    dealer.play(table, "time_charge")
    assert (
        collection_report(auditor, table)["recorded"]
        == collection_report(auditor, table)["expected"]
        == 2500
    )
    catch_up(table)
    assert auditor.get("exceptions")["results"] == []
    verify_table(table)


def test_no_time_is_charged_where_hands_pay(dealer, table):
    assert dealer.refused(table, "time_charge") == (409, "no_time_charge")


def test_the_promotional_drop_keeps_its_own_balance(dealer, floor, auditor, table_with_fees):
    table = table_with_fees("hand", (2, 400, 100))
    dealer.play(table, "next_hand; next_hand; next_hand; next_hand; retract")
    assert floor.refused(table, f"promo_payout 2 amount=400 {REASON}") == (409, "promo_short")
    floor.play(table, f"promo_payout 2 amount=200 {REASON}")
    assert auditor.get("promotion") == {"balance": 100}
    floor.play(table, f"promo_payout 2 amount=400 override {REASON}")
    assert auditor.get("report")["promotion"] == {"before": 0, "after": -300}
    assert collection_report(auditor, table)["recorded"] == 1200


def test_a_canceled_slip_leaves_the_totals_and_cannot_be_canceled_again(
    dealer, floor, auditor, table
):
    dealer.play(table, "fill amount=50000; fill amount=5000; credit amount=2000; change_deck")
    wrong = auditor.get("slips?kind=fill")["results"][-1]["id"]
    assert floor.post(f"slips/{wrong}/cancel", {"reason": "A zero too many"})["amount"] == 50_000
    assert floor.post(f"slips/{wrong}/cancel", {"reason": "Again"}, 409)["code"] == "slip_stands"
    found = collection_report(auditor, table)
    assert (found["fills"], found["credits"], found["deck_changes"]) == (5000, 2000, 1)


def test_a_canceled_time_charge_is_refunded_and_can_be_taken_again(
    clock, dealer, floor, auditor, table_with_fees
):
    table = table_with_fees("half_hour", (2, 500))
    dealer.play(table, f"start_hand; {WON} push; time_charge")
    floor.post(f"slips/{auditor.get('slips')['results'][0]['id']}/cancel", {"reason": "Too early"})
    view = dealer.play(table, "time_charge; next_hand; retract")
    assert [seat["stack"] for seat in view["seats"]] == [9400, 9700, 9400]
    catch_up(table)
    assert (
        collection_report(auditor, table)["recorded"],
        auditor.get("exceptions")["results"],
    ) == (1500, [])
    verify_table(table)


def test_a_player_who_moves_keeps_their_paid_time_waiver_and_hold(
    clock, dealer, floor, table_with_fees
):
    here = table_with_fees("half_hour", (2, 500))
    floor.play(here, f"time_charge; waive 3 times=2 {REASON}; hold 3")
    there = table_with_fees("half_hour", (2, 500), seating="take_table; sit 1 10000")
    floor.post(f"tables/{here}/moves", {"seat": 3, "to_table": there, "to_seat": 2})
    local, moved = dealer.play(there, "time_charge")["seats"]
    assert (local["stack"], moved["stack"], moved["waived"], moved["sitting_out"]) == (
        9500,
        9500,
        2,
        True,
    )
    verify_table(there)


@pytest.mark.parametrize("way", ["from the list", "by the dealer, when called", "past the list"])
def test_a_player_from_a_broken_table_keeps_their_paid_time_and_waiver(clock, floor, manager, way):
    new = {"name": "Time", "game": "mexican_poker", "fees": fees("half_hour", (2, 500))}
    stakes = manager.post("rule-sets", new | {"rules": RULES}, 201)["id"]
    here, there = (floor.post("tables", {"name": n, "rule_set": stakes}, 201)["id"] for n in "AB")
    player = manager.post("players", {"name": "Regular"}, 201)["id"]
    floor.play(here, f"sit 1 10000 member={player}; sit 2 10000; time_charge")
    floor.play(here, f"waive 1 times=2 {REASON}; hold 1")
    floor.play(there, "sit 1 10000")
    floor.post(f"tables/{here}/break")
    if way == "past the list":
        floor.play(there, f"sit 2 9500 member={player}")
    else:
        called = floor.post(f"tables/{there}/seat-calls", {}, 201)["id"]
        if way == "from the list":
            floor.post(f"waits/{called}/steps", {"step": "seat", "stack": 9500})
        else:
            floor.play(there, "sit 2 9500")
    local, came = floor.play(there, "time_charge")["seats"]
    assert (local["stack"], came["stack"], came["waived"]) == (9500, 9500, 2)
    assert not came["sitting_out"]
    verify_table(there)
