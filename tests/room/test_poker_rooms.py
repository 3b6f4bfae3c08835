"""Tests hold'em, Omaha and stud in a room: rulings, the rule book, fees, jackpots and reports."""

import pytest
from django.utils import translation

from floor.audit.audits import catch_up
from floor.translating import recorded
from tests.dealing.test_poker_games import FLOP, QUARTERED, RIVER, shows
from tests.room.conftest import Tablet, balances
from tests.room.test_one_tap import claimed_call, rule
from tests.support import BLINDS, pdf_text

SEATED = "take_table; sit 1 10000; sit 2 10000; sit 3 10000;"
EARLY = "Dealt before the betting was over"
OUT_OF_TURN, SHORT_CALL = "Acted out of turn", "Called with too few chips"
TDA = {"substantial_action": "two_with_chips_or_three", "early_board": "reshuffled_at_once"}


@pytest.mark.parametrize(
    ("game", "rules", "topic", "answers", "verdict", "cited"),
    [
        ("holdem", {}, "exposed_card", ["The dealer", "No", "No"], "Replace the card", "burn card"),
        ("holdem", {}, "exposed_card", ["The dealer", "Yes"], "The exposed card plays", "plays"),
        ("holdem", {}, "board_error", [EARLY, "The turn"], "deal a new turn", "as the turn"),
        ("omaha", TDA, "board_error", [EARLY, "The turn"], "deal it again", "burn card stays"),
        ("omaha", {}, "board_error", ["No burn, or two", "Yes"], "The board stands", "any action"),
        ("holdem", {}, "board_error", ["A flop of four cards"], "flop again", "too many cards"),
        ("holdem", TDA, "misdeal", ["Two", "No", "No"], "Misdeal", "substantial action"),
        ("holdem", {}, "out_of_turn", [OUT_OF_TURN, "No", "No"], "held to", "out of turn binds"),
        ("omaha", {}, "out_of_turn", [SHORT_CALL, "No", "Yes"], "take the chips", "missed a raise"),
        ("holdem", {}, "dispute", ["Dispute", "A short all-in", "Yes", "No"], "or fold", "half a"),
        ("omaha", {}, "mucked_hand", ["Yes", "Yes"], "The tabled hand plays", "winning hand"),
        ("seven_card_stud", {}, "dispute", ["Dispute", "Short stub", "No"], "community", "stub"),
    ],
)
def test_a_ruling_with_no_cards_entered(dealer, floor, game, rules, topic, answers, verdict, cited):
    table = floor.open_table(game=game, recording="summary", **rules)
    dealer.play(table, f"{SEATED} next_hand")
    ruling = rule(floor, claimed_call(dealer, floor, table, topic), *answers)
    assert verdict in ruling["label"]
    assert cited in ruling["rule_text"]


def test_a_logged_premature_card_is_the_first_option_of_its_call(dealer, floor):
    table = floor.open_table(game="holdem")
    dealer.play(table, f"{SEATED} start_hand; {FLOP} check 1; stray_card premature 4s")
    first, *_ = claimed_call(dealer, floor, table, "board_error")["options"]
    assert first["label"] == "Card dealt too early: it does not play"
    assert "shuffled into the stub" in first["rule"]["text"]


def test_a_tablet_records_the_down_cards_as_one_entry_and_shows_none(dealer, floor, manager):
    table = floor.open_table(game="omaha")
    dealer.play(table, SEATED)
    tablet = Tablet(table, dealer, manager)
    assert tablet.tap("start_hand; call 3").status_code == 200
    hand = dealer.get(f"tables/{table}")["hand"]
    assert [seat["cards"] for seat in hand["seats"]] == [["??"] * 4] * 3
    commands = floor.get(f"hands/{hand['id']}/record")["commands"]
    assert [command["type"] for command in commands] == ["deal_down", "call"]


def test_the_showdown_reader_splits_high_and_low(floor):
    hands = {1: "Ac 3d Qd Qh", 2: "Ad 3h 9s 9d", 3: "Ks Kd Jc Td"}
    body = {
        "game": "omaha",
        "rules": {"high_low": True},
        "board": ["2c", "7d", "Kh", "4s", "Qc"],
        "hands": [{"seat": seat, "cards": cards.split()} for seat, cards in hands.items()],
        "pots": [{"amount": 1300}, {"amount": 800, "seats": [1, 2]}],
    }
    reading = floor.post("showdowns", body)
    assert reading["verdict"] == (
        "High: Seat 3 wins: three kings beat three queens. "
        "Low: Seats 1 and 2 split: 7-4-3-2-A low each"
    )
    assert (reading["winners"], reading["rule"]["id"]) == ([1, 2, 3], "high_low")
    assert [pot["won"] for pot in reading["pots"]] == [
        {"1": 300, "2": 300, "3": 700},
        {"1": 600, "2": 200},
    ]
    assert reading["hands"]["1"]["low"]["cards"] == ["Ac", "3d", "2c", "7d", "4s"]
    assert floor.post("showdowns", body | {"board": ["2c"]}, 400)["field"] == "board"
    twice = body | {"board": ["2c", "7d", "Kh", "4s", "Ac"]}
    assert floor.post("showdowns", twice, 400)["field"] == "hands[0].cards"


def test_a_high_low_hand_is_charged_audited_and_reported(dealer, floor, auditor):
    fees = {"per": "pot", "rates": [{"players": 2, "amount": 400, "reduced": 100}]}
    new = {"name": "T", "game": "omaha", "rules": BLINDS | {"high_low": True}, "fees": fees}
    table = floor.post("tables", new, 201)["id"]
    hand = dealer.play(table, f"{SEATED} set_stack 3 400; start_hand; {QUARTERED}")["hand"]
    catch_up(table)
    assert auditor.get(f"hands/{hand['id']}/audit")["status"] == "clean"
    assert balances(auditor)[f"box:{table}"] == 400
    text = pdf_text(auditor.get(f"hands/{hand['id']}/report.pdf").content)
    assert "The hand begins. Seat 1 posts $1. Seat 2 posts $2." in text
    assert "High: $4 to seat 1. Low: $2 to seat 1 and $2 to seat 2" in text


def bad_beat(manager, **more):
    qualifier = {"game": "holdem", "kind": "beaten", "at_least": "three_of_a_kind", **more}
    new = {"name": "Bad beat", "qualifiers": [qualifier], "opening": 90_000}
    return manager.post("funds", new, 201)["id"]


@pytest.mark.parametrize(
    ("both_cards_play", "loser", "hits"),
    [(False, "7c 3h", 1), (True, "7c 3h", 0), (True, "7c Ah", 1)],
)
def test_a_bad_beat_may_need_both_hole_cards(dealer, floor, manager, both_cards_play, loser, hits):
    bad_beat(manager, both_cards_play=both_cards_play)
    table, river = floor.open_table(game="holdem"), RIVER.replace("4s", "7s")
    dealer.play(
        table, f"{SEATED} start_hand; {river} fold 3; {shows(1, loser)} {shows(2, 'Kc Kd')}"
    )
    assert len(floor.get("jackpots")["results"]) == hits


def test_the_floor_enters_a_bad_beat_whose_hands_share_the_board(dealer, floor, manager):
    fund, table = bad_beat(manager), floor.open_table(game="holdem", recording="summary")
    hand = dealer.play(table, f"{SEATED} next_hand")["hand"]["id"]
    fives = {1: "7c 7d 7s Ah Kh", 2: "Kc Kd Kh 7d 7s"}
    hands = [{"seat": seat, "cards": cards.split()} for seat, cards in fives.items()]
    hit = floor.post(f"hands/{hand}/jackpots", {"fund": fund, "hands": hands}, 201)
    assert {share["seat"]: share["part"] for share in hit["shares"]} == {
        1: "loser",
        2: "winner",
        3: "table",
    }


def test_a_common_rule_is_worded_once_for_every_poker_game(floor, manager, page):
    def house_wording():
        games = floor.get("games")["results"]
        cited = {game["name"]: {one["id"]: one for one in game["rule_book"]} for game in games}
        return [cited[name]["string_raise"]["house"] for name in ("mexican_poker", "omaha")]

    def word(chapter, english):
        manager.post(
            "wordings", {"chapter": chapter, "rule": "string_raise", "english": english}, 201
        )

    floor.open_table()
    floor.open_table("Table 2", game="omaha")
    word("mexican_poker", "Warn once.")
    word("poker", "The dealer calls it.")
    assert house_wording() == ["Warn once.", "The dealer calls it."]
    assert page(floor, "/floor/rules").count("A raise is announced") == 2
    word("mexican_poker", "")
    assert house_wording() == ["The dealer calls it."] * 2
    book = page(floor, "/floor/rules")
    assert book.count("A raise is announced") == 1
    assert book.index("Mexican Poker") < book.index("Omaha") < book.index("Every poker game")


def test_a_tables_rule_book_follows_its_options(floor, page):
    table = floor.open_table(game="omaha", structure="pot_limit", straddle="under_the_gun")
    book = page(floor, f"/floor/rules?table={table}")
    assert "what the pot would hold" in book
    assert "may straddle" in book
    assert "halved" not in book
    assert "Raises on a street" not in book
    assert "ciega grande" in page(floor, f"/floor/rules?table={table}", "es")


def test_a_ruling_of_the_last_release_still_reads_in_spanish():
    with translation.override("es"):
        spanish = recorded("Third street has begun, so it is too late for a misdeal.")
    assert spanish == "La tercera calle ya empezó: es tarde para un mal reparto."
