"""Tests logging a hand from the table as it lies, and catching up a log that fell behind."""

from itertools import product

import pytest

from dealing import replay
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from tests.dealing.random_poker import (
    NEW_GAMES,
    as_it_lies,
    parse_command,
    random_routine_command,
    random_table,
)
from tests.support import DEALT, OPENED, SHOWDOWN, audit_findings, commands, record

FOURTH = {
    "type": "pick_up",
    "street": 4,
    "pots": [{"amount": 2600, "seats": [1, 3]}],
    "seats": {
        "1": {"cards": ["??", "6c", "Jc", "4c"], "bet": 800},
        "3": {"cards": ["Jk", "6s", "3d", "??"], "wild": True},
    },
}
TO_THE_END = "call 3; deal 1 2c; deal 3 6d; check 3; check 1; show 3 6h; show 1 Ac; push"


def picked_up(script="", *, before="", **changes):
    hand = record(before)
    hand["commands"] += [FOURTH | changes, *commands(script)]
    return hand


def logged_hand(seed, game):
    """Return the record of a hand of ordinary play, with its state before each command."""
    rng, hand = random_table(seed, game)
    runner, states = HandRunner(parse_record(hand)), []
    while not runner.has_ended:
        command = random_routine_command(rng, runner, [one.as_json for one in runner.offers()])
        if command.get("to", 0) > 10**6:  # a pot of several such bets could not be entered
            continue
        states.append(runner.state)
        hand["commands"].append(command)
        runner.apply(parse_command(runner, command))
    return hand, states, runner


@pytest.mark.parametrize(
    ("game", "seed"), [*product(["mexican_poker"], range(60)), *product(NEW_GAMES, range(20))]
)
def test_a_hand_picked_up_at_any_point_has_the_same_pots_and_winners(game, seed):
    hand, states, whole = logged_hand(seed, game)
    expected = whole.result()
    straddles = sum(command["type"] == "straddle" for command in hand["commands"])
    for cut, state in list(enumerate(states))[straddles:]:
        behind = max(straddles, cut // 2 if seed % 2 else 0)
        lying = as_it_lies(whole.game, state, "catch_up" if behind > straddles else "pick_up")
        if whole.game.view(state)["uncalled"]:  # the dealer has pushed it back, unlike the log
            lying[0]["as_played"] = True
        cut_hand = hand | {
            "commands": [*hand["commands"][:behind], *lying, *hand["commands"][cut:]]
        }
        result = replay(cut_hand)
        assert (result["refused"], result["pots"]) == ([], expected["pots"]), cut
        assert result.get("hands") == expected.get("hands")
        assert sum(result["net"].values()) + result["house"] == result["picked_up"]["unseen"]
        if cut % 5 == 0 and not result["flags"]:
            findings = audit_findings(cut_hand)
            assert [one for one in findings.values() if one.result == "fail"] == [], cut


def test_the_result_says_what_net_leaves_out():
    result = replay(picked_up(TO_THE_END))
    assert result["pots"] == [{"amount": 4200, "seats": [1, 3], "won": {"3": 4200}}]
    assert result["net"] == {"1": -900, "2": -100, "3": 3300}
    assert result["picked_up"] == {"street": 4, "unseen": 2300}
    assert result["stacks"] == {"1": None, "2": None, "3": None}


def test_stacks_stay_counted_if_no_bet_was_missed():
    seats = {"1": {"cards": ["??", "7c"]}, "2": {"cards": ["??", "Kd"], "bet": 400}}
    result = replay(picked_up("fold 1; push", street=2, pots=[{"amount": 300}], seats=seats))
    assert result["stacks"] == {"1": 9900, "2": 10200, "3": 9900}


def test_the_audit_passes_the_winner_and_says_what_it_did_not_see():
    findings = audit_findings(picked_up(TO_THE_END))
    assert {code: one.result for code, one in findings.items()} == {
        **dict.fromkeys(("deck", "winner", "pots", "corrections"), "pass"),
        **dict.fromkeys(("deal", "opening", "betting"), "not_verifiable"),
        "irregularities": "not_applicable",
    }
    wrong = picked_up(TO_THE_END + ' paid={"1":4200}')
    assert audit_findings(wrong)["winner"].result == "fail"


def third_street(bets, **more):
    boards = {"1": ["7c", "2c"], "2": ["Kd", "3c"], "3": ["Qh", "4c"]}
    seats = {
        seat: {"cards": ["??", *cards], "bet": bet}
        for (seat, cards), bet in zip(boards.items(), bets, strict=True)
    }
    return {"street": 3, "pots": [{"amount": 1500}], "seats": seats, **more}


@pytest.mark.parametrize(
    ("table", "script", "to_act", "refused"),
    [
        (third_street([0, 0, 0]), "", 2, []),
        (third_street([0, 0, 0], to_act=1), "check 1; deal 1 5d", 2, []),
        (third_street([0, 400, 400]), "bet 1 1200", 1, ["bad_amount"]),
        (third_street([400, 800, 400]), "bet 3 1200", 1, []),
        (third_street([1600, 800, 1200]), "bet 2 2000", 2, ["betting_capped"]),
        (third_street([400, 400, 400]), "turn_up 2 Kh", 1, []),
    ],
)
def test_the_turn_the_sizes_and_the_cap_follow_from_the_bets(table, script, to_act, refused):
    result = replay(picked_up(script, **table))
    assert (result["to_act"], [one["code"] for one in result["refused"]]) == (to_act, refused)


def seat_1(**fields):
    return {"seats": FOURTH["seats"] | {"1": FOURTH["seats"]["1"] | fields}}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"before": DEALT}, "wrong_phase"),
        ({"seats": {}}, "last_live_hand"),
        ({"seats": {"9": {"cards": []}}}, "no_such_seat"),
        (seat_1(cards=["??", "6c"]), "bad_cards"),
        (seat_1(cards=["??", "6c", "Jc"]), "bad_cards"),
        (seat_1(cards=["??", "??", "Jc", "4c"]), "card_required"),
        (seat_1(cards=["??", "6s", "Jc", "4c"]), "duplicate_card"),
        (seat_1(cards=["??", "9c", "Jc", "4c"]), "not_in_deck"),
        (seat_1(bet=850), "bad_amount"),
        ({"pots": [{"amount": 200}]}, "bad_amount"),
        ({"pots": [{"amount": 2600, "seats": [1, 2, 3]}]}, "hand_not_live"),
        ({"pots": [{"amount": 2600, "seats": [1]}]}, "bad_pots"),
        ({"to_act": 1}, "not_your_turn"),
        ({"betting_over": True}, "facing_a_bet"),
        ({"type": "catch_up", "before": DEALT}, "card_mismatch"),
        ({"type": "catch_up", "before": SHOWDOWN}, "too_late"),
        ({"type": "catch_up", "before": "mucked 1"}, "hand_not_live"),
        ({"type": "catch_up", "before": OPENED, "as_played": True}, None),
    ],
)
def test_a_table_that_cannot_be_is_refused(changes, code):
    assert [one["code"] for one in replay(picked_up(**changes))["refused"]] == [code] * bool(code)


@pytest.mark.parametrize("ending", ['void reason="fouled"', "finish_as_summary"])
def test_a_picked_up_hand_that_pays_no_pot_moves_no_money(ending):
    assert set(replay(picked_up(ending))["net"].values()) == {0}


def test_two_swapped_cards_are_swapped_back():
    hand = record(DEALT + 'replace_card was="Kd" card="7c"; bet 1 400; fold 2; fold 3; push')
    assert replay(hand)["refused"] == []
    assert [one for one in audit_findings(hand).values() if one.result == "fail"] == []
    unseen = record(DEALT + 'replace_card was="2c" card="7c"')
    assert replay(unseen)["refused"][0]["code"] == "no_such_card"
