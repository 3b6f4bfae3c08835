"""Tests the edge cases of Mexican Poker. Each row is a script, and what its result must hold."""

import pytest

from dealing import replay
from tests.support import DEALT, FIFTH, OPENED, SHOWDOWN, THIRD, WON, record

FOUR = (10_000,) * 4
UNCOUNTED = (None, None, None)
NO_LIMIT = {"structure": "no_limit"}
DEALT_FOUR = "deal 1 ??; deal 2 ??; deal 3 ??; deal 4 ??; deal 1 Ac; deal 2 Kd; deal 3 Qh;"


def case(name, script, table=None, **expect):
    expect = {"refused": [], "flags": [], **expect}
    return pytest.param(record(script, **(table or {})), expect, id=name)


BETTING = [
    case("a high card that is all-in passes the opening on",
         DEALT + "check 3; fold 3; bet 1 400", {"stacks": (900, 100, 900)},
         refused=["must_open", "wrong_phase"], phase="dealing", live=[1, 2]),
    case("the next seat may fold, and the one after must still open",
         DEALT_FOUR + "deal 4 2c; fold 2; check 3", {"stacks": (100, 900, 900, 900)},
         refused=["must_open"], to_act=3),
    case("a big raise closes the small size",
         DEALT + "bet 2 400; bet 3 1200; bet 1 1600; bet 1 2000", refused=["bad_amount"], to_act=2),
    case("a short all-in is completed from the last full wager",
         DEALT + "bet 2 400; all_in 3; bet 1 900; bet 1 800", {"stacks": (5000, 5000, 600)},
         refused=["bad_amount"], to_act=2),
    case("a short all-in does not reopen limit betting",
         DEALT + "bet 2 400; all_in 3; call 1; bet 2 800; call 2", {"stacks": (5000, 5000, 600)},
         refused=["betting_not_reopened"], phase="dealing"),
    case("an all-in beyond a full raise", DEALT + "bet 2 400; all_in 3", refused=["bad_amount"]),
    case("an all-in must agree with a counted stack",
         DEALT + "all_in 2 400; bet 2 800; all_in 2 500", {"stacks": (900, 600, 900)},
         refused=["bad_amount", "not_enough_chips"], to_act=3),
    case("an uncounted all-in needs its amount",
         DEALT + "all_in 2; all_in 2 250; all_in 2 300", {"stacks": UNCOUNTED},
         refused=["bad_amount", "bad_amount"], to_act=3),
    case("short all-ins add up to reopen no-limit",
         DEALT_FOUR + "deal 4 2c; bet 1 1000; all_in 2; all_in 3; call 4; bet 1 2900; bet 1 3000",
         {"stacks": (9000, 1600, 2100, 9000), **NO_LIMIT}, refused=["bad_amount"], to_act=4),
    case("nothing to call", THIRD + "call 2", refused=["nothing_to_call"]),
    case("a seat that was not dealt in", DEALT + "bet 7 400", refused=["no_such_seat"]),
    case("a raise that nobody can call comes back",
         DEALT + "bet 2 400; all_in 3; bet 1 1200; fold 2; deal 1 2c; deal 3 Qd; deal 1 3c;"
         "deal 3 4d; deal 1 5h; deal 3 6d; show 1 Ks; show 3 Js; push",
         {"stacks": (5000, 5000, 500)}, net={"1": -500, "2": -500, "3": 1000}),
    case("odd chips go in button order",
         "deal 1 ??; deal 2 ??; deal 3 ??; deal 1 Kc; deal 2 2d; deal 3 Kh; bet 1 400; fold 2;"
         "call 3; deal 1 2c; deal 3 2h; check 1; check 3; deal 1 4c; deal 3 4h; check 1; check 3;"
         "deal 1 6d; deal 3 6s; check 1; check 3; show 1 Qd; show 3 Qs; push",
         net={"1": 100, "2": -100, "3": 0}),
]  # fmt: skip

CARDS = [
    case("a known down card must match",
         OPENED.replace("deal 1 ??", "deal 1 As") + "turn_up 1 Ah; turn_up 2 As; turn_up 1 As",
         refused=["card_mismatch", "duplicate_card"]),
    case("a folded card stays known",
         DEALT + "bet 2 400; fold 3; call 1; deal 1 Qh", refused=["duplicate_card"]),
    case("one turn-up a street", OPENED + "turn_up 1 As; turn_up 1 Ah", refused=["no_down_card"]),
    case("no turn-up after fifth street", SHOWDOWN + "turn_up 1 As", refused=["cannot_turn_up_now"]),
    case("a Spanish card is only not in the deck", "deal 1 12b", refused=["not_in_deck"]),
    case("the last raiser shows first", FIFTH + "check 2; bet 3 800; call 1; call 2", to_act=3),
    case("else the first to check", SHOWDOWN + "show 3 As", to_act=2),
    case("a shown card does not change who was to show first",
         OPENED + "deal 1 2c; deal 2 3c; deal 3 4c; deal 1 5d; deal 2 5h; deal 3 6s; deal 1 Jd;"
         "deal 2 4d; deal 3 2h; show 1 7d; show 2 As", {"stacks": (500, 500, 500)}, to_act=3),
    case("showing needs its card", SHOWDOWN + "show 2 ??; push", refused=["card_required", "wrong_phase"]),
    case("a correction moves the opening", DEALT + "correct_card 1 2 Ac", to_act=1),
    case("actions stand after a correction", DEALT + "bet 2 400; correct_card 1 2 Ac", to_act=3),
    case("a correction frees the mistyped card", OPENED + "correct_card 1 2 7d; deal 1 7c", to_act=2),
    case("corrections are checked",
         DEALT + "correct_card 1 3 Ac; correct_card 1 2 ??; correct_card 1 2 9c; correct_card 1 2 Kd;"
         "correct_card 1 1 ??", refused=["no_such_card", "card_required", "not_in_deck", "duplicate_card"]),
]  # fmt: skip

IRREGULAR = [
    case("a misdeal after one action", DEALT + "bet 2 400; call 3; misdeal",
         {"collection": 100}, phase="misdeal", house=0, stacks={"1": 10000, "2": 10000, "3": 10000}),
    case("a late misdeal by discretion", THIRD + "misdeal; misdeal override",
         refused=["too_late"], flags=["too_late"], phase="misdeal"),
    case("the high card cannot get out by mucking", DEALT + "mucked 2; check 3",
         flags=["must_open"], refused=["must_open"], to_act=3),
    case("nor can a bound caller", DEALT + "bet 2 400; indicated 3 call; mucked 3", flags=["held_to_action"]),
    case("a gesture toward what is not legal binds nobody",
         DEALT + "bet 2 400; indicated 1 check action_behind; call 3; fold 1", phase="dealing"),
    case("a retrieved folder must match the bet",
         DEALT + "bet 2 400; call 3; fold 1; retrieve 1", phase="betting", to_act=1),
    case("and may still raise", DEALT + "bet 2 400; fold 3; retrieve 3; call 1; bet 3 800", to_act=1),
    case("a second gesture does not undo the first",
         DEALT + "bet 2 400; indicated 3 call; indicated 3 fold action_behind; fold 3", refused=["held_to_action"]),
    case("an all-in on an earlier street is undone with its bet",
         THIRD + 'bet 2 400; call 3; call 1; deal 1 5d; out_of_sequence 3 cards={"1":"6c"} override;'
         "deal 2 5h; deal 3 6s; check 2", {"stacks": (5000, 5000, 900)}, flags=["too_late"], to_act=3),
    case("a retrieved hand is dealt what it lacks",
         OPENED + "deal 1 2c; deal 2 3c; mucked 3; retrieve 3", phase="dealing", to_act=3),
    case("a late retrieval by discretion",
         OPENED + "mucked 1; deal 2 3c; deal 3 4c; retrieve 1; retrieve 1 override; deal 1 2c",
         refused=["too_late"], flags=["too_late"], phase="betting", live=[1, 2, 3]),
    case("the floor fouls a shown hand", SHOWDOWN + "show 2 Ks; foul 2", live=[1, 3]),
    case("out of sequence undoes an all-in",
         THIRD + 'bet 2 400; all_in 3; out_of_sequence 3 cards={"1":"3c","2":"2c"};'
         "deal 1 5d; deal 2 5h; deal 3 6s; check 2; check 3",
         {"stacks": (5000, 5000, 900)}, stacks={"1": 4500, "2": 4500, "3": 400}, to_act=1),
    case("out of sequence begins the street that it names",
         OPENED + 'out_of_sequence 3 cards={"2":"3c"}; turn_up 1 As; deal 1 2c; deal 3 4c; check 2',
         refused=["cannot_turn_up_now", "no_betting_this_street"], phase="dealing", to_act=1),
    case("a card that was due down counts as exposed",
         OPENED + 'turn_up 1 As; deal 1 ??; out_of_sequence 3 cards={"1":"Jk"}; declare_all_in 1;'
         "deal 2 3c; deal 3 4c; deal 1 ??", to_act=2),
    case("a dead seat's card is only made known",
         DEALT + "bet 2 400; fold 3; call 1; deal 1 2c; deal 2 3c; check 2; check 1;"
         'out_of_sequence 4 cards={"3":"As"}; deal 1 As', refused=["duplicate_card"], live=[1, 2]),
    case("a street too early or too late",
         THIRD + 'out_of_sequence 4 cards={"1":"As"}; out_of_sequence 2 missed=[1]',
         refused=["wrong_phase", "too_late"]),
    case("an earlier street by discretion",
         THIRD + 'bet 2 400; call 3; call 1; deal 1 5d; out_of_sequence 3 cards={"1":"As"} override',
         flags=["too_late"], stacks={"1": 9500, "2": 9500, "3": 9500}),
    case("nobody is left to play", OPENED + "out_of_sequence 2 missed=[1,2,3]", refused=["last_live_hand"]),
    case("after a void hand", "flashed 1; void; flashed 1; demand_show 1; undo; rabbit_hunt",
         refused=["hand_over", "hand_over", "hand_over", "no_rabbit_hunting"]),
]  # fmt: skip

AS_PLAYED = [
    case("a skipped seat still acts", DEALT + "bet 2 400; call 1 as_played", flags=["not_your_turn"], to_act=3),
    case("the turn stays with the skipped seat",
         DEALT_FOUR + "deal 4 2c; fold 2 as_played; check 1; bet 1 400; call 4 as_played", {"stacks": FOUR},
         flags=["not_your_turn", "not_your_turn"], refused=["must_open"], to_act=3),
    case("a wrong size counts as an all-in would",
         DEALT + "bet 2 600 as_played; bet 3 800; bet 3 1000", flags=["bad_amount"], refused=["bad_amount"]),
    case("beyond the cap",
         DEALT + "bet 2 400; bet 3 800; bet 1 1200; bet 2 1600; bet 3 2000 as_played",
         flags=["betting_capped"], to_act=1),
    case("the high card checks", DEALT + "check 2 as_played; check 3; check 1", flags=["must_open"], phase="dealing"),
    case("a card out of turn", "deal 2 ?? as_played; deal 1 ??", flags=["not_your_turn"], to_act=3),
    case("nothing to lift", DEALT + "bet 2 400 as_played", to_act=3),
    case("an undone command loses its flag", DEALT + "bet 2 600 as_played; undo", to_act=2),
    case("never a card or a chip",
         OPENED + "deal 1 2c; deal 1 3c as_played; deal 2 2c as_played; deal 2 3c; deal 3 4c;"
         "bet 2 450 as_played; bet 2 90000 as_played; bet 2 400; check 3 as_played",
         refused=["not_your_turn", "duplicate_card", "bad_amount", "not_enough_chips", "facing_a_bet"]),
    case("an early bet ends the deal, and can still be a misdeal",
         DEALT_FOUR + "bet 1 400 as_played; call 2; misdeal", {"stacks": FOUR},
         flags=["wrong_phase"], phase="misdeal"),
    case("the short seat is fouled after two actions",
         DEALT_FOUR + "bet 1 400 as_played; call 2; bet 3 800", {"stacks": FOUR},
         flags=["wrong_phase"], live=[1, 2, 3], to_act=1),
    case("or when the round ends",
         "deal 1 ??; deal 2 ??; deal 3 ??; deal 1 Ac; deal 2 Kd; bet 1 400 as_played; call 2",
         flags=["wrong_phase"], live=[1, 2], phase="dealing"),
]  # fmt: skip

ENDINGS = [
    case("paid otherwise", WON + 'push paid={"1":700}; push paid={"1":300}',
         refused=["bad_amount"], flags=["paid_differs"], net={"1": 200, "2": -100, "3": -100}),
    case("paid as the cards say", WON + 'push paid={"2":300,"1":0}', net={"1": -100, "2": 200, "3": -100}),
    case("undo goes back several, or none", OPENED + "undo 2; undo 9", refused=["nothing_to_undo"], to_act=3),
    case("a summary keeps the collection and loses the count",
         THIRD + "finish_as_summary winner=2 pot=1500", {"collection": 100}, phase="complete", house=300,
         net={"1": -100, "2": -100, "3": -100}, stacks={"1": None, "2": None, "3": None},
         summary={"winner": 2, "pot": 1500}),
    case("a retracted push keeps what came after it",
         WON + "push; flashed 1; retract; demand_show 1; retract", refused=["nothing_to_retract"], phase="settling"),
    case("a retracted summary hand never happened", "next_hand; retract; retract",
         {"collection": 100}, refused=["nothing_to_retract"], phase="void", house=0),
    case("a start by mistake", "cancel_start", {"collection": 100}, phase="void", house=0),
    case("but not once anything was entered", "deal 1 ??; undo; cancel_start", refused=["hand_running"]),
    case("the floor's ending is not the dealer's to retract", "void; retract", refused=["nothing_to_retract"]),
    case("a recount lets a seat play on",
         DEALT + "bet 2 800; call 3; set_stack 3 2000; call 1; call 3", {"stacks": (5000, 5000, 500)},
         stacks={"1": 4100, "2": 4100, "3": 1600}, phase="dealing"),
    case("but not once it has missed a street's betting",
         DEALT + "bet 2 800; call 3; call 1; deal 1 2c; deal 2 3c; deal 3 4c; set_stack 3 2000; check 2",
         {"stacks": (5000, 5000, 500)}, to_act=1),
]  # fmt: skip


@pytest.mark.parametrize(("hand", "expect"), BETTING + CARDS + IRREGULAR + AS_PLAYED + ENDINGS)
def test_rule(hand, expect):
    result = replay(hand)
    for key in ("refused", "flags"):
        result[key] = [noted["code"] for noted in result[key]]
    assert {key: result.get(key) for key in expect} == expect


def test_a_refusal_says_what_to_do_instead():
    assert replay(record(DEALT + "check 2"))["refused"] == [
        {
            "index": 6,
            "code": "must_open",
            "rule": "opening",
            "detail": "Seat 2 has the high card and must open for $4 or $8.",
        }
    ]


def test_a_flag_points_at_its_command():
    flags = replay(record(DEALT + "check 1; bet 2 400; undo; bet 2 600 as_played"))["flags"]
    assert [flag["index"] for flag in flags] == [9]
