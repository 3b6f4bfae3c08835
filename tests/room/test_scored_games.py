"""Test Cassino and Knights Templar at a table: scores, the draw, rulings, audits and reports."""

import pytest

from dealing import replay
from floor.audit.audits import catch_up
from tables.history.verification import verify_table
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.dealing.test_cassino import LOW, in_pairs
from tests.room.conftest import enter_case
from tests.support import cases, commands, pdf_text

START = commands("start_hand")


@pytest.fixture
def table(dealer, floor):
    table = floor.open_table(game="cassino", collection=50)
    dealer.play(table, "take_table; sit 1 1000; sit 2 score=9")
    return table


@pytest.fixture
def templars(dealer, floor):
    table = floor.open_table(game="knights_templar")
    dealer.play(table, "take_table; sit 1; sit 2; sit 3; sit 4; sit_out 4")
    return table


def scores(view):
    return [seat["score"] for seat in view["seats"]]


def call(dealer, floor, table, reason):
    call_id = dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)["id"]
    floor.post(f"calls/{call_id}/claim")
    found = floor.get(f"calls/{call_id}")
    return call_id, {(o["name"], o["seat"]): o for o in (*found["options"], *found["discretion"])}


def rule(floor, call_id, option, **answers):
    body = {"reason": "Seen by the dealer", "command": option["command"] | answers}
    return floor.post(f"calls/{call_id}/ruling", body)["ruling"]


@pytest.mark.parametrize("name", ["cassino", "knights-templar"])
def test_a_sample_of_the_cases_gives_its_results_through_the_api(dealer, floor, auditor, name):
    for case in cases(name)[::15]:
        hand = enter_case(case, dealer, floor)
        expect = {key: value for key, value in case["expect"].items() if key != "refused"}
        replayed = replay(auditor.get(f"hands/{hand['id']}/record"))
        assert {key: hand[key] for key in expect} == expect == {k: replayed[k] for k in expect}
        catch_up(hand["table"])
        assert auditor.get(f"hands/{hand['id']}/audit")["status"] == "clean"


def test_the_table_keeps_the_score_to_21_and_the_deal_passes_left(dealer, auditor, table, audit):
    totals, button = [0, 9], 2
    for seed in range(9):
        view = dealer.play(table, START + Cassino(seed, seats=[1, 2], button=button).play_out())
        totals = [
            before + view["hand"]["points"][seat] for seat, before in zip("12", totals, strict=True)
        ]
        button = 3 - button
        assert (scores(view), view["button"], audit()) == (totals, button, ("clean", []))
        if view["hand"]["winner"]:
            break
    assert totals[view["hand"]["winner"] - 1] == max(totals) >= 21
    assert (view["hand"]["house"], view["seats"][0]["stack"]) == (100, 1000 - 50 * (seed + 1))
    report = pdf_text(auditor.get(f"hands/{view['hand']['id']}/report.pdf").content)
    assert f"wins the game with {max(totals)}" in report
    assert scores(dealer.play(table, "start_hand; cancel_start")) == [0, 0]
    assert audit() == ("clean", [])
    verify_table(table)


def test_an_adjustment_can_decide_the_game_or_reopen_it(dealer, floor, table, audit, page):
    assert scores(dealer.play(table, START + in_pairs())) == [0, 20]
    assert dealer.refused(table, 'adjust_score 2 1 reason="x"') == (403, "forbidden")
    assert floor.refused(table, "adjust_score 2 1") == (400, "invalid")
    hand = floor.play(table, 'adjust_score 2 1 reason="Miscounted"')["hand"]
    assert (hand["winner"], hand["rescored"]["champion"], audit()) == (None, 2, ("clean", []))
    call_id, options = call(dealer, floor, table, "score")
    option = options["adjust_score", 2]
    preview = floor.post(
        f"calls/{call_id}/preview", {"command": option["command"] | {"points": -2}}
    )
    assert preview["scores"] == ["Seat 2: from 21 to 19"]
    assert rule(floor, call_id, option, points=-2)["rule"] == "scores"
    assert "Score adjusted · Seat 2 +1. Miscounted" in page(floor, "/floor/log")
    assert scores(dealer.play(table, "next_hand")) == [0, 19]
    assert audit() == ("partial", [])


def test_a_retraction_gives_the_points_back(dealer, table):
    assert scores(dealer.play(table, START + in_pairs() + commands("retract"))) == [0, 9]


def test_a_reset_is_listed_and_a_lost_score_is_an_exception(
    dealer, auditor, table, audit, monkeypatch
):
    assert dealer.refused(table, {"commands": commands("start_hand; reset_scores")})[0] == 409
    dealer.play(table, "next_hand; reset_scores")
    assert dealer.refused(table, "retract") == (409, "hand_over")
    hand = dealer.play(table, "next_hand")["hand"]
    assert (hand["scores"], audit()) == ({"1": 0, "2": 0}, ("partial", []))
    assert "The scores were reset." in str(auditor.get(f"hands/{hand['id']}/audit"))
    dealer.play(table, "stand 2; sit 2 score=5; next_hand")
    monkeypatch.setattr("tables.state.table_state.TableState._reset_scores", lambda present: None)
    dealer.play(table, "reset_scores; next_hand")
    assert audit() == ("exceptions", ["scores"])


def test_poker_keeps_no_score(dealer, floor):
    table = floor.open_table()
    assert floor.refused(table, "sit 1 score=3") == (409, "no_score")


@pytest.mark.parametrize("ending", ["misdeal", "void"])
def test_a_round_that_is_called_off_costs_nothing_and_is_dealt_again(
    dealer, floor, table, audit, ending
):
    dealer.play(table, f"start_hand; {LOW}")
    call_id, options = call(dealer, floor, table, "misdeal")
    assert len(options[ending, None]["preview"]["moves"]) == 2
    rule(floor, call_id, options[ending, None])
    view = dealer.get(f"tables/{table}")
    assert (view["hand"]["phase"], view["button"], view["seats"][0]["stack"]) == (ending, 2, 1000)
    assert audit() == ("clean", [])


@pytest.mark.parametrize(
    ("name", "label", "to_act"),
    [("move_taken_back", "Move taken back", 1), ("let_stand", "Move stands as played", 2)],
)
def test_the_floor_rules_on_a_move_that_was_refused(dealer, floor, table, name, label, to_act):
    seq, move = dealer.play(table, f"start_hand; {LOW}")["seq"], commands("capture 1 9s 2c,3d")
    problem = dealer.send(table, *move).json()
    assert (problem["code"], problem["lifted_by"]) == ("does_not_add_up", "override")
    assert problem["detail"] == "These cards do not make groups of 9."
    assert problem["table"]["seq"] == seq
    assert dealer.refused(table, move[0] | {"override": True, "reason": "x"}) == (403, "forbidden")
    kept = {"entries": [{"commands": move}], "meant_for": problem["table"]["hand"]["id"]}
    dealer.send(table, {"type": "unapplied", "code": problem["code"], **kept})
    call_id, options = call(dealer, floor, table, "illegal_move")
    assert rule(floor, call_id, options[name, None])["label"] == label
    assert dealer.get(f"tables/{table}")["hand"]["to_act"] == to_act


def test_the_floor_takes_back_a_move_that_was_recorded_as_played(dealer, floor, table):
    dealer.play(table, f"start_hand; {LOW} trail 2 9s as_played; trail 1 8s")
    call_id, options = call(dealer, floor, table, "illegal_move")
    assert {("let_stand", None), ("take_back", None)} < options.keys()
    rule(floor, call_id, options["take_back_illegal", None])
    hand = dealer.get(f"tables/{table}")["hand"]
    assert (hand["flags"], len(hand["piles"])) == ([], 4)


def test_a_build_without_its_card_is_an_exception(dealer, floor, table, audit):
    four = "build 1 3h 2c 5; capture 2 5s 3h,2c; trail 1 Jc; trail 2 Jd; trail 1 Jh; trail 2 Js"
    dealer.play(table, f"start_hand; {LOW} {four}; trail 1 9c; finish_as_summary")
    assert audit() == ("exceptions", ["builds"])


def test_the_first_dealer_is_drawn_once_among_those_dealt_in(dealer, auditor, templars):
    drawn = set()
    for _ in range(45):  # the chance of missing a seat is under one in ten million
        first = dealer.play(templars, "start_hand; cancel_start")["hand"]
        assert dealer.play(templars, "start_hand; cancel_start")["button"] == first["button"]
        drawn.add(first["button"])
        if len(drawn) == 3:
            break
        seating = "".join(f"stand {n};" for n in "1234") + "".join(f"sit {n};" for n in "1234")
        dealer.play(templars, seating + "sit_out 4")
    assert drawn == {1, 2, 3}
    report = pdf_text(auditor.get(f"hands/{first['id']}/report.pdf").content)
    assert f"Seat {first['button']} is drawn at random to deal, from seats 1, 2 and 3" in report


def test_the_tally_of_games_grows_and_the_deal_skips_who_sits_out(dealer, auditor, templars):
    tally, buttons = [0, 0, 0, 0], []
    for seed in range(4):
        buttons.append(dealer.play(templars, "start_hand")["hand"]["button"])
        game = KnightsTemplar(seed, seats=[1, 2, 3], button=buttons[-1])
        view = dealer.play(templars, game.play_out())
        tally[view["hand"]["winner"] - 1] += 1
        assert scores(view) == tally
    assert buttons[1:] == [button % 3 + 1 for button in buttons[:-1]]
    catch_up(templars)
    assert {hand["audit"] for hand in auditor.get("hands")["results"]} == {"clean"}
