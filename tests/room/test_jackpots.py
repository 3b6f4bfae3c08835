"""Test the jackpot funds, and a hit from its showdown to its payment."""

import pytest

from floor.audit.audits import catch_up
from floor.proof.verification import check_database
from tests.room.conftest import Tablet, balances
from tests.support import RULES, pdf_text

FEES = {"per": "hand", "rates": [{"players": 2, "amount": 300, "promo": 100}]}
QUADS_BEATEN = {"game": "mexican_poker", "kind": "beaten", "at_least": "four_of_a_kind"}
BAD_BEAT = {"name": "Bad beat", "qualifiers": [QUADS_BEATEN], "percent": 75, "reserve": 20000}
TO_THE_SHOW = (
    "start_hand; deal 1 ??; deal 2 ??; deal 3 ??; deal 1 7c; deal 2 Kd; deal 3 Qh;"
    "bet 2 400; fold 3; call 1; deal 1 7d; deal 2 Kc; check 2; check 1;"
    "deal 1 7h; deal 2 Kh; check 2; check 1; deal 1 2c; deal 2 3c; check 2; check 1; show 2 Ks;"
)
HANDS = [
    {"seat": 1, "cards": ["7c", "7d", "7h", "7s", "2c"]},
    {"seat": 2, "cards": ["Kc", "Kd", "Kh", "Jk", "3c"], "wild": True},
]


@pytest.fixture
def fund(clock, manager):
    return manager.post("funds", BAD_BEAT | {"opening": 120000}, 201)["id"]


@pytest.fixture
def table(fund, dealer, floor):
    for number, name in enumerate(("Ana", "Bo", "Cy"), start=1):
        floor.post("players", {"name": name, "number": f"00{number}"}, 201)
    new = {"name": "T", "game": "mexican_poker", "rules": RULES, "fees": FEES}
    table = floor.post("tables", new, 201)["id"]
    dealer.play(table, 'take_table; sit 1 10000 player="Ana"; sit 2 10000 player="Bo"; sit 3 10000')
    yield table
    assert list(check_database()) == []


@pytest.fixture
def hit(dealer, floor, table):
    dealer.play(table, f"{TO_THE_SHOW} show 1 7s")
    dealer.play(table, "push")
    (hit,) = floor.get("jackpots")["results"]
    return f"jackpots/{hit['id']}"


def funds(caller):
    return [(one["balance"], one["prize"]) for one in caller.get("funds")["results"]]


def test_each_fund_gets_its_part_of_the_drop(client, dealer, manager, fund, table):
    high_hand = QUADS_BEATEN | {"kind": "high_hand"}
    new = {"name": "High hand", "qualifiers": [high_hand], "percent": 30, "cap": 50}
    assert manager.post("funds", new, 400)["field"] == "percent"
    manager.post("funds", new | {"percent": 20}, 201)
    dealer.play(table, "next_hand;" * 5 + "retract")
    assert funds(manager) == [(120300, 100300), (80, 50)]
    assert manager.get("promotion")["balance"] == 20
    from_promo = new | {"name": "Third", "percent": 0, "opening": 100, "opening_from": "promo"}
    assert manager.post("funds", from_promo, 409)["code"] == "promo_short"

    assert manager.request("PUT", f"funds/{fund}", BAD_BEAT | {"is_open": False}).status_code == 200
    dealer.play(table, "next_hand")
    assert [balance for balance, _ in funds(manager)] == [120300, 100]
    manager.patch("room", {"public_board": True})
    board = client.get("/board").text
    assert ("High hand" in board, "$0.50" in board, "Bad beat" in board) == (True, True, False)


def test_the_tablet_holds_the_cards_and_calls_the_floor_once(dealer, floor, manager, table):
    tablet = Tablet(table, dealer, manager)
    dealer.play(table, TO_THE_SHOW)
    assert "Hold" not in tablet.screen["prompt"]
    for script in ("show 1 7s", "undo", "show 1 7s"):
        dealer.play(table, script)
    screen = tablet.screen
    assert screen["prompt"].startswith("Hold the cards: Bad beat")
    assert all(tap["consequence"] for tap in screen["taps"] if tap["place"] == "pad")
    assert [call["reason"] for call in floor.get("calls")["results"]] == ["jackpot"]
    (hit,) = floor.get("jackpots")["results"]
    assert [(one["seat"], one["part"], one["amount"]) for one in hit["shares"]] == [
        (1, "loser", 50000),
        (2, "winner", 25000),
        (3, "table", 25000),
    ]
    assert funds(floor) == [(120000, 10000)]


def test_the_packet_is_english_whoever_asks(auditor, hit):
    auditor.person.language = "es"
    auditor.person.save()
    text = pdf_text(auditor.get(f"{hit}/packet.pdf").content)
    assert "Hand T, hand 1, audit: audit pending" in text
    assert "Seat 1 shows" in text
    assert not {*"áéíóúñ"} & {*text}


def test_a_lesser_hand_hits_nothing(dealer, floor, table):
    dealer.play(table, f"{TO_THE_SHOW} show 1 2d; push")
    assert floor.get("jackpots")["results"] == floor.get("calls")["results"] == []


def test_a_second_person_approves_shares_for_known_players(floor, manager, auditor, table, hit):
    assert floor.post(f"{hit}/shares", {}, 409)["code"] == "not_identified"
    unknown = floor.post(f"{hit}/shares", {"payees": [{"seat": 3, "player": "Zed"}]}, 409)
    assert unknown["detail"].startswith("No player, or more than one, is known as Zed.")
    assert floor.post(f"{hit}/shares", {"payees": [{"seat": 3, "player": "Ana"}]}, 400)
    stale = floor.post(f"{hit}/shares", {"payees": [{"seat": 3, "unpaid": True}]})["proposal"]
    proposal = floor.post(f"{hit}/shares", {"payees": [{"seat": 3, "player": "003"}]})["proposal"]
    floor.post(f"{hit}/approve", {"proposal": proposal}, 403)
    assert manager.post(f"{hit}/approve", {"proposal": stale}, 409)["code"] == "shares_changed"
    paid = manager.post(f"{hit}/approve", {"proposal": proposal})
    assert manager.post(f"{hit}/approve", {"proposal": proposal}, 409)["code"] == "already_decided"

    prizes = {name: amount for name, amount in balances(auditor).items() if "prizes" in name}
    assert prizes == {f"prizes:{one['player']}": one["amount"] for one in paid["shares"]}
    assert auditor.get("report")["funds"] == [
        {"name": "Bad beat", "before": 0, "paid": 100000, "after": 20075}
    ]
    catch_up(table)
    packet = pdf_text(auditor.get(f"{hit}/packet.pdf").content)
    for words in (
        "Loser Ana 001 $500",
        "Approved Test manager1",
        "Pull 2026-06-10",
        "audit: clean",
    ):
        assert words in packet


def test_an_excluded_player_is_not_paid(floor, manager, hit):
    payees = {"payees": [{"seat": 3, "player": "Cy"}]}
    proposed = floor.post(f"{hit}/shares", payees)
    manager.patch(
        f"players/{proposed['shares'][0]['player']}", {"excluded": True, "why_excluded": "Asked"}
    )
    assert (
        manager.post(f"{hit}/approve", {"proposal": proposed["proposal"]}, 409)["code"]
        == "excluded"
    )
    assert floor.post(f"{hit}/shares", payees, 409)["code"] == "excluded"
    payees["payees"].append({"seat": 1, "unpaid": True})
    manager.post(f"{hit}/approve", {"proposal": floor.post(f"{hit}/shares", payees)["proposal"]})
    assert funds(floor) == [(70075, 50075)]


def test_a_hit_whose_cards_were_wrong_is_declined(dealer, floor, table, hit):
    floor.play(table, 'retract reason="Misread"; undo; show 1 2d; push')
    assert floor.post(f"{hit}/shares", {}, 409)["code"] == "hand_changed"
    floor.post(f"{hit}/decline", {"reason": "The card was misread"})
    assert funds(floor) == [(120075, 100075)]


def test_a_corrected_card_keeps_the_prize_and_never_pays_twice(dealer, floor, manager, table):
    dealer.play(table, f"{TO_THE_SHOW} show 1 7s")
    dealer.play(table, "correct_card 1 5 2d")
    dealer.play(table, "push")
    new, old = floor.get("jackpots")["results"]
    assert (new["prize"], old["status"], len(floor.get("calls")["results"])) == (
        100000,
        "declined",
        1,
    )
    named = floor.post(f"jackpots/{new['id']}/shares", {"payees": [{"seat": 3, "unpaid": True}]})
    manager.post(f"jackpots/{new['id']}/approve", {"proposal": named["proposal"]})
    dealer.play(table, "retract; correct_card 1 5 2h; push")
    assert len(floor.get("jackpots")["results"]) == 2


@pytest.mark.parametrize(
    ("hands", "status", "code"),
    [
        (HANDS[:1], 409, "does_not_qualify"),
        ([HANDS[0], HANDS[1] | {"wild": False}], 409, "does_not_qualify"),
        ([HANDS[0], HANDS[1] | {"cards": ["Kc", "Kd", "Kh", "Ks", "2c"]}], 400, "invalid"),
        ([HANDS[0], HANDS[1] | {"cards": ["Tc", "Td", "Th", "Ts", "3c"]}], 400, "invalid"),
        ([HANDS[0], HANDS[1] | {"seat": 7}], 400, "invalid"),
    ],
)
def test_hands_that_the_floor_enters_are_checked(dealer, floor, fund, table, hands, status, code):
    hand = dealer.play(table, "next_hand")["hand"]["id"]
    assert (
        floor.post(f"hands/{hand}/jackpots", {"fund": fund, "hands": hands}, status)["code"] == code
    )


def test_the_floor_enters_the_hands_of_a_one_touch_table(client, dealer, floor, fund, table):
    path = f"hands/{dealer.play(table, 'next_hand')['hand']['id']}/jackpots"
    dealer.play(table, 'stand 1; sit 1 player="Cy"; next_hand')
    hit = floor.post(path, {"fund": fund, "hands": HANDS}, 201)["id"]
    assert floor.post(path, {"fund": fund, "hands": HANDS}, 409)["code"] == "already_hit"
    shares = floor.post(f"jackpots/{hit}/shares", {"payees": [{"seat": 3, "unpaid": True}]})[
        "shares"
    ]
    assert [share["name"] for share in shares] == ["Ana", "Bo", ""]
    client.force_login(floor.person)
    assert "A second person must approve" in client.get(f"/jackpots/{hit}").text


def test_calling_off_a_hand_that_paid_a_jackpot_is_an_exception(
    client, dealer, floor, manager, auditor, fund, table
):
    hand = dealer.play(table, "next_hand")["hand"]["id"]
    hit = floor.post(f"hands/{hand}/jackpots", {"fund": fund, "hands": HANDS}, 201)["id"]
    shares = floor.post(f"jackpots/{hit}/shares", {"payees": [{"seat": 3, "player": "Cy"}]})
    manager.post(f"jackpots/{hit}/approve", {"proposal": shares["proposal"]})
    dealer.play(table, "retract; next_hand")
    (exception,) = auditor.get("exceptions")["results"]
    (failure,) = exception["failures"]
    assert failure["detail"].startswith("Hand 1 was called off after it paid $1,000.7")
    client.force_login(auditor.person)
    assert failure["detail"] in client.get(f"/audit/{exception['id']}").text


def test_a_high_hand_takes_the_losers_share_too(dealer, floor, manager, fund, table):
    terms = BAD_BEAT | {"qualifiers": [QUADS_BEATEN | {"kind": "high_hand"}], "cap": 10000}
    manager.request("PUT", f"funds/{fund}", terms)
    dealer.play(table, f"{TO_THE_SHOW} show 1 2d; push")
    (hit,) = floor.get("jackpots")["results"]
    assert [(share["seat"], share["amount"]) for share in hit["shares"]] == [
        (2, 7500),
        (1, 1250),
        (3, 1250),
    ]
