"""Tests how a PHH hand's fields and actions are read."""

import pytest

from dealing import Unreadable
from tests.dealing.phh_hands import DEALT, WON, phh, play

UNSEEN = "d dh p1 ????; d dh p2 ????; d dh p3 ????"
BOARD = "d db 3c8d9h; d db Js; d db 4c"
CHECKED_DOWN = "p3 f; p1 cc; p2 cc;" + "".join(f"{d}; p1 cc; p2 cc;" for d in BOARD.split(";"))
ALL_IN = "p3 f; p1 cbr 100; p2 cc"
LIMIT = {"variant": "'FT'", "min_bet": None, "small_bet": 2, "big_bet": 4}
STUD = LIMIT | {"variant": "'F7S'", "blinds_or_straddles": None, "bring_in": 1, "antes": [1, 1, 1]}
THIRD = "d dh p1 ????Ac; d dh p2 ????Kd; d dh p3 ????2s"
TO_SEVENTH = "d dh p1 3d; d dh p2 4h; d dh p1 8c; d dh p2 9c; d dh p1 Jh; d dh p2 6s"


def replayed(actions, **changes):
    return play(phh(actions, **changes)).replay_result()


def listed(items):
    return [(item["index"], item["code"]) for item in items]


@pytest.mark.parametrize(
    ("actions", "changes", "net"),
    [
        (WON, {}, [-100, -200, 300]),
        ("p3 cbr 6; p1 f; p2 f", {}, [-100, -200, 300]),
        (f"; # a note; {WON} # he's gone; p3 sm 7h2s", {}, [-100, -200, 300]),
        (WON, {"blinds_or_straddles": "[0.07, 1.15, 0]"}, [-7, -115, 122]),
        (WON, {"antes": [0, 3, 0]}, [-100, -500, 600]),
        (WON, {"antes": [0, 3, 0], "ante_trimming_status": "true"}, [-100, -200, 300]),
        (f"{DEALT}; p1 f; p2 f", {"blinds_or_straddles": [1, 2, 4]}, [-100, -200, 300]),
        (f"{DEALT}; p3 cc; p1 f; p2 f", {"blinds_or_straddles": [1, 2, -2]}, [-100, -200, 300]),
        (f"{UNSEEN}; {CHECKED_DOWN} p1 sm QcQd; p2 sm", {}, [200, -200, 0]),
        (f"{DEALT}; {CHECKED_DOWN} p1 sm; p2 sm", {}, [-200, 200, 0]),
        (f"{DEALT}; {CHECKED_DOWN} p1 sm -; p2 sm KdKc", {}, [200, -200, 0]),
        (f"{DEALT}; {CHECKED_DOWN} p1 sm Ac??; p2 sm -", {}, [-200, 200, 0]),
        (f"{DEALT}; {CHECKED_DOWN} p2 sm -", {}, [-200, 200, 0]),
        (f"{DEALT}; {CHECKED_DOWN}", {}, [200, -200, 0]),
        (f"{DEALT}; p3 f; p1 cc; {BOARD}; p1 sm -; p2 sm -", {}, [200, -200, 0]),
        (
            f"{DEALT}; {ALL_IN}; p1 sm -; p2 sm -; {BOARD}",
            {"starting_stacks": "[inf, inf, inf]"},
            [10_000, -10_000, 0],
        ),
        (f"{UNSEEN}; {ALL_IN}; p1 sm 2c2d; p2 sm 10cTd; {BOARD}", {}, [-10_000, 10_000, 0]),
        (f"{UNSEEN}; {ALL_IN}; p1 sm 2c2d; p2 sm ????; {BOARD}", {}, [10_000, -10_000, 0]),
        (f"{DEALT}; p3 f; p1 cc; p2 cc; {BOARD}", {"starting_stacks": [2, 9, 9]}, [200, -200, 0]),
        (f"{DEALT}; p3 f; p1 cc; p2 f", {"starting_stacks": [2, 9, 9]}, [200, -200, 0]),
        (f"{THIRD}; p3 pb; p1 cbr 2; p2 f; p3 f", STUD, [300, -100, -200]),
        (
            f"{THIRD}; p3 pb; p1 cbr 2; p2 cc; p3 f; p1 sm AdAhAc; p2 sm Kd5c5d; {TO_SEVENTH};"
            "d dh p1 ??; d dh p2 Ks; p1 sm 2h3d8cJhAdAhAc",
            STUD | {"starting_stacks": [3, 3, 9]},
            [500, -300, -200],
        ),
    ],
)
def test_a_hand_is_paid_with_no_flag(actions, changes, net):
    result = replayed(actions, **changes)
    assert (result["flags"], result["refused"]) == ([], [])
    assert [*result["net"].values()] == net


def test_heads_up_the_first_blind_and_ante_are_the_buttons():
    two = {"starting_stacks": [50, 50], "antes": [0, 3], "blinds_or_straddles": [1, 2]}
    assert replayed("p2 f", **two)["net"] == {"1": 100, "2": -100}
    assert replayed("p2 cbr 6; p1 f", **two)["net"] == {"1": -500, "2": 500}


def test_an_infinite_stack_is_not_counted():
    stacks = replayed(WON, starting_stacks="[inf, 10.5, inf]")["stacks"]
    assert stacks == {"1": None, "2": 850, "3": None}


@pytest.mark.parametrize(
    ("actions", "phase", "to_act"),
    [
        ("", "dealing", 1),
        ("d dh p1 AcAd", "dealing", 2),
        (f"{DEALT}; p3 cc", "betting", 1),
        (f"{DEALT}; {ALL_IN}; p1 sm -; p2 sm -", "dealing", None),
        (f"{UNSEEN}; {CHECKED_DOWN}", "showdown", 1),
    ],
)
def test_an_unfinished_hand_stays_where_it_stops(actions, phase, to_act):
    result = replayed(actions)
    assert (result["phase"], result["to_act"], result["refused"]) == (phase, to_act, [])


@pytest.mark.parametrize(
    ("actions", "changes", "flags"),
    [
        (f"{DEALT}; p1 f; p3 f", {}, [(3, "not_your_turn")]),
        (f"{DEALT}; p3 cbr 3; p1 f; p2 f", {}, [(3, "bad_amount")]),
        (f"{DEALT}; p3 cbr 9; p1 f; p2 f", LIMIT, [(3, "bad_amount")]),
        (
            f"{DEALT}; p3 cbr 4; p1 cbr 6; p2 cbr 8; p3 cbr 10; p1 cbr 12; p2 f; p3 f",
            LIMIT,
            [(7, "betting_capped")],
        ),
        (f"{THIRD}; p3 cc; p1 cbr 2; p2 f; p3 f", STUD | {"bring_in": 0}, [(3, "must_open")]),
    ],
)
def test_a_wrong_turn_size_or_cap_is_played_and_flagged_at_its_action(actions, changes, flags):
    result = replayed(actions, **changes)
    assert (result["phase"], listed(result["flags"]), result["refused"]) == ("complete", flags, [])


@pytest.mark.parametrize(
    ("actions", "first"),
    [
        (f"{DEALT}; p3 cbr 101", (3, "not_enough_chips")),
        ("d dh p1 AcAd; d dh p2 KcAd; d dh p3 7h2s", (1, "duplicate_card")),
        ("d dh p1 AcAd3c; d dh p2 KcKd; d dh p3 7h2s; p3 f", (0, "wrong_phase")),
        (f"{DEALT}; d db 3c8d9h", (3, "wrong_phase")),
        (f"{DEALT}; {ALL_IN}; p1 sm AcAs; p2 sm -; {BOARD}", (6, "card_mismatch")),
    ],
)
def test_an_action_that_loses_a_card_or_a_chip_is_refused(actions, first):
    result = replayed(actions)
    assert listed(result["refused"])[0] == first
    assert "net" not in result


@pytest.mark.parametrize(
    ("actions", "changes", "error"),
    [
        (WON, {"variant": "'FR'"}, "variant: 'FR' is not a variant"),
        (WON, {"variant": None}, "variant: Is missing"),
        (WON, {"min_bet": "'2'"}, "min_bet: Must be a number"),
        (WON, {"min_bet": "true"}, "min_bet: Must be a number"),
        (WON, {"min_bet": "nan"}, "min_bet: Must be a number"),
        (WON, {"min_bet": "1e999999"}, "min_bet: Must not be more than"),
        (WON, {"min_bet": "9" * 5000}, "Holds a number that is too long"),
        (WON, {"min_bet": "null"}, "min_bet: Is not TOML: invalid value on line 4"),
        (WON, {"min_bet": "2\nmin_bet = 2"}, "min_bet: Is not TOML: cannot overwrite"),
        (WON, {"antes": "[0, 0, 0"}, "antes: Is not TOML: unclosed array"),
        (WON, {"antes": [0, 0]}, "antes: Has 2 values for 3 players"),
        (WON, {"antes": [0, -1, 0]}, "antes[1]: Must not be negative"),
        (WON, {"antes": [0, 0, 0.005]}, "antes[2]: Is finer than a cent"),
        (WON, {"starting_stacks": [9, 0, 9]}, "starting_stacks[1]: Must be more than zero"),
        (WON, {"starting_stacks": [9] * 24}, "starting_stacks: This variant takes 2 to 23"),
        (WON, {"ante_trimming_status": 1}, "ante_trimming_status: Must be true or false"),
        (WON, {"_deep": "[" * 40 + "]" * 40}, "Nested more than 32"),
        (WON, {"_deep": "[" * 9000 + "]" * 9000}, "Nested more than 32"),
        (WON, LIMIT | {"big_bet": 1}, "big_bet: Is less than the small bet"),
        (THIRD, STUD | {"bring_in": 2}, "bring_in: Must be less than the small bet"),
        (f"{THIRD}; p3 pb", STUD | {"bring_in": 0}, "actions[3]: This hand has no bring-in"),
        (THIRD.replace("Kd", "??"), STUD, "actions[1]: A card that is dealt face up must be"),
        (f"{DEALT}; d db ??????", {}, "actions[3]: A card that is dealt face up must be"),
        ("d dh p1 AcXx", {}, "actions[0]: 'Xx' is not a card"),
        ("d dh p1 AcJk", {}, "actions[0]: 'Jk' is not a card"),
        (f"{DEALT}; p4 f", {}, "actions[3]: There is no p4"),
        (f"{DEALT}; p0 f", {}, "actions[3]: 'p0' is not a player"),
        (f"{DEALT}; p3 sd", {}, "actions[3]: 'p3 sd' is not an action"),
        (f"{DEALT}; p3 cbr 4,5", {}, "actions[3]: '4,5' is not an amount"),
        (f"{DEALT}; p3 cbr 4.001", {}, "actions[3]: Is finer than a cent"),
        pytest.param(";" * 10_000, {}, "actions: Holds more than 10,000", id="too many actions"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_hand_is_unreadable_at_its_field(actions, changes, error):
    with pytest.raises(Unreadable) as raised:
        replayed(actions, **changes)
    assert str(raised.value).startswith(error)
