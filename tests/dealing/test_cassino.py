"""Tests the edge cases of Cassino that the case files leave out."""

import random
from functools import cache
from itertools import product

import pytest

from dealing import Unreadable, replay
from dealing.cassino.groups import fall_into_groups
from dealing.cassino.round import DECK
from tests.support import audit_findings, brief_result, commands, scored_record

LOW = "layout 2c,3d,Kc,Qc;"
TWO_BUILDS = LOW + "build 1 3h 2c 5; build 2 Ah 3d 4;"
MERGED = TWO_BUILDS + "merge 1 3h,2c,Ah,3d;"
TO_LAST_CARDS = "trail 1 Jc; trail 2 Jd; trail 1 Jh; trail 2 Js; trail 1 Qd; trail 2 Qh;"


def case(name, script, **expect):
    return pytest.param(script, {"refused": [], "flags": [], **expect}, id=name)


@pytest.mark.parametrize(("script", "expect"), [
    case("nothing is played before the layout, which comes once",
         "trail 1 5c; " + LOW + "layout 5c,6c,7c,8c", refused=["wrong_phase"] * 2, to_act=1),
    case("a layout has four real, distinct cards",
         "layout 2c,2c,3c,4c; layout Jk,2c,3c,4c; layout 1o,2c,3c,4c; layout ??,2c,3c,4c",
         refused=["duplicate_card"] + ["not_in_deck"] * 3, phase="dealing", to_act=None),
    case("a table card listed twice, and a seat that was not dealt in",
         LOW + "capture 1 4s 2c,2c; trail 3 4s", refused=["duplicate_card", "no_such_seat"]),
    case("a number card takes no face, and a face no number",
         LOW + "capture 1 5s 2c,3d,Kc; capture 1 Ks 2c; build 1 Ks Kc 10; build 1 2s Kc 2",
         refused=["does_not_add_up"] * 4),
    case("a build has table cards, and is worth 1 to 10",
         LOW + "build 1 5s cards=[] value=5; build 1 9s 2c 11; build 1 9s 2c 0",
         refused=["does_not_add_up"] * 3),
    case("a build and loose cards are taken together, each a group",
         LOW + "build 1 3h 2c 5; trail 2 2s; capture 1 5s 3h,2c,3d,2s", to_act=2),
    case("two builds do not add up in a capture",
         TWO_BUILDS + "capture 1 9s 3h,2c,Ah,3d", refused=["does_not_add_up"]),
    case("a multiple build takes more groups of its value",
         LOW + "build 1 5h 2c,3d 5; trail 2 4s; build 1 As 5h,2c,3d,4s 5", to_act=2),
    case("a single build is one card of a multiple one",
         TWO_BUILDS + "build 1 As Ah,3d,3h,2c 5; build 2 2s Ah,3d,3h,2c,As 7",
         refused=["does_not_add_up"]),
    case("only whole single builds merge, up to ten",
         LOW + "build 1 4h 2c 6; merge 2 4h,2c,3d; build 2 2h 3d 5; merge 1 4h,2c; "
         "merge 1 4h,2c,2h; merge 1 4h,2c,2h,3d",
         refused=["does_not_add_up", "does_not_add_up", "split_build", "does_not_add_up"]),
    case("a merge leaves the turn with its seat", MERGED, to_act=1),
    case("a merged build can be raised in that turn, and taken by the next seat",
         MERGED + "build 1 As 3h,2c,Ah,3d 10; capture 2 Ts 3h,2c,Ah,3d,As", to_act=1),
    case("the leave to trail lasts for the turn of the merge",
         MERGED + "trail 1 Jc; trail 2 Jd; trail 1 Jh", refused=["must_not_trail"]),
    case("no merge at the last card",
         "layout 2c,3d,Kc,Qc; trail 1 Jc; trail 2 Jd; trail 1 Jh; trail 2 Js;"
         "build 1 3h 2c 5; build 2 Ah 3d 4; merge 1 3h,2c,Ah,3d",
         refused=["no_card_left_to_capture"]),
    case("out of turn as played, the seat that was due still is",
         LOW + "trail 2 5c as_played", flags=["not_your_turn"], to_act=1),
    case("and it then catches up",
         LOW + "trail 2 5c as_played; trail 1 6c", flags=["not_your_turn"], to_act=1),
    case("nobody plays a fifth card, even as played",
         LOW + TO_LAST_CARDS + "trail 1 Qs; trail 1 9s as_played", refused=["not_your_turn"]),
    case("a builder trails as played",
         TWO_BUILDS + "trail 1 Jc as_played", flags=["must_not_trail"]),
    case("an undone command loses its flag", TWO_BUILDS + "trail 1 Jc as_played; undo"),
    case("only the floor lets a wrong capture stand",
         LOW + "capture 1 9s 2c as_played; capture 1 9s 2c override",
         refused=["does_not_add_up"], flags=["does_not_add_up"], to_act=2),
    case("and nobody lets a card be lost",
         TWO_BUILDS + "capture 1 9s 7c override; capture 1 3s 3h override; trail 1 Kc override",
         refused=["not_on_table", "split_build", "duplicate_card"]),
    case("a misdeal comes before the first play", LOW + "misdeal", phase="misdeal", winner=None),
    case("or by discretion", LOW + "trail 1 5c; misdeal; misdeal override",
         refused=["too_late"], flags=["too_late"], phase="misdeal"),
    case("nobody scores in a void round",
         LOW + "capture 1 As cards=[]; capture 1 2s 2c; void; trail 2 5c; undo",
         refused=["does_not_add_up", "hand_over", "hand_over"], phase="void", to_act=None,
         points={"1": 0, "2": 0}, house=0),
    case("a score does not go below nothing",
         "adjust_score 1 3; adjust_score 1 -4; adjust_score 1 -1",
         refused=["bad_score"], scores={"1": 2, "2": 0}),
])  # fmt: skip
def test_the_rules(script, expect):
    assert brief_result(replay(scored_record("cassino", script)), expect) == expect


@pytest.mark.parametrize(
    ("rest_of_the_four", "flagged"),
    [
        ("trail 1 Jc; trail 2 Jd; trail 1 Jh; trail 2 Js", []),
        ("trail 1 Jc; trail 2 Jd; trail 1 Jh; trail 2 Js; trail 1 Qd", [1]),
        ("trail 1 Jc; trail 2 Jd; trail 1 5d; trail 2 Js; trail 1 Qd", []),
        ("trail 1 Jc; trail 2 5d; trail 1 Jh; trail 2 Js; trail 1 Qd; undo", []),
    ],
)
def test_a_build_without_its_card_shows_at_the_end_of_the_four(rest_of_the_four, flagged):
    """The card that builds does not count, nor does it matter who took the build."""
    built = LOW + "build 1 5h 2c,3d 5; capture 2 5s 5h,2c,3d;"
    flags = replay(scored_record("cassino", built + rest_of_the_four))["flags"]
    assert [(f["index"], f["code"]) for f in flags] == [(n, "build_without_card") for n in flagged]


def test_a_merge_without_its_card_is_flagged_and_audited():
    script = MERGED + "trail 1 5c; trail 2 4c; capture 1 Kd Kc; trail 2 Jd; trail 1 Jh"
    record = scored_record("cassino", script)
    assert [flag["index"] for flag in replay(record)["flags"]] == [3]
    found = audit_findings(record)
    assert [code for code in found if found[code].result == "fail"] == ["builds"]
    assert found["builds"].evidence == [4]


def in_pairs(last=None):
    """Seat 1 trails and seat 2 takes it, after the two have cleared the four kings' pairs."""
    script = "layout Kc,Kd,Qc,Qd; capture 1 Kh Kc; capture 2 Ks Kd;"
    script += "capture 1 Qh Qc; capture 2 Qs Qd;"
    for rank, (one, other) in product("JA23456789T", ("ch", "ds")):
        script += f"trail 1 {rank}{one}; capture 2 {rank}{other} {rank}{one};"
    return commands(script)[:-1] + commands(last or "capture 2 Ts Td")


def test_a_sweep_on_the_last_turn_counts_and_what_is_left_over_does_not():
    swept = replay(scored_record("cassino", in_pairs(), sweep_points=1))
    left = replay(scored_record("cassino", in_pairs("trail 2 Ts"), sweep_points=1))
    assert (swept["refused"], left["refused"]) == ([], [])
    assert (swept["points"], left["points"]) == ({"1": 0, "2": 11 + 23}, {"1": 0, "2": 11 + 22})


def test_if_nobody_captures_nobody_scores():
    trails = [{"type": "trail", "seat": at % 2 + 1, "card": c} for at, c in enumerate(DECK[4:])]
    result = replay(scored_record("cassino", [{"type": "layout", "cards": DECK[:4]}, *trails]))
    assert (result["phase"], result["points"]) == ("complete", {"1": 0, "2": 0})


@pytest.mark.parametrize(
    ("scores", "winner"),
    [((21, 10), None), ((20, 10), 2), ((22, 10), 1), ((20, 9), None), ((0, 9), None)],
)
def test_the_winner_has_reached_the_target_and_leads_alone(scores, winner):
    assert replay(scored_record("cassino", in_pairs(), scores))["winner"] == winner


def test_an_adjustment_after_the_end_stands_beside_the_result():
    record = scored_record("cassino", in_pairs() + commands("adjust_score 2 1"), (21, 10))
    result = replay(record)
    assert (result["winner"], result["scores"]) == (None, {"1": 21, "2": 21})
    assert result["rescored"] == {"scores": {"1": 21, "2": 22}, "champion": 2}


def test_the_last_card_can_be_retracted():
    result = replay(scored_record("cassino", in_pairs() + commands("retract")))
    assert (result["phase"], result["to_act"], result["points"]["2"]) == ("playing", 2, 0)


@pytest.mark.parametrize(
    "forged", [{"points": {"1": 1, "2": 10}}, {"scores": {"1": 0, "2": 12}}, {"winner": 2}]
)
def test_the_audit_finds_a_wrong_score(forged):
    record = scored_record("cassino", in_pairs())
    assert audit_findings(record)["points"].result == "pass"
    assert audit_findings(record, **forged)["points"].result == "fail"


@pytest.mark.parametrize(
    ("record", "field"),
    [
        (scored_record("cassino", "layout 2c,3c,4c"), "commands[0].cards"),
        (scored_record("cassino", "adjust_score 1 0"), "commands[0].points"),
        (scored_record("cassino", "", targit=11), "rules.targit"),
        (scored_record("cassino", "", (0,) * 5), "seats"),
        (scored_record("mexican_poker", "", (0, 3), small_bet=100, big_bet=200), "seats[1].score"),
    ],
)
def test_what_cannot_be_read(record, field):
    with pytest.raises(Unreadable) as raised:
        replay(record)
    assert raised.value.field == field


def test_groups_agree_with_a_plain_search():
    @cache
    def search(numbers, each, room=0):
        if not numbers:
            return not room
        fitting = (at for at, number in enumerate(numbers) if number <= (room or each))
        return any(
            search(numbers[:at] + numbers[at + 1 :], each, (room or each) - numbers[at])
            for at in fitting
        )

    rng, outcomes = random.Random(1), set()
    for _ in range(5000):
        each = rng.randint(1, 10)
        numbers = tuple(sorted(rng.choices(range(1, each + 1), k=rng.randint(1, 11))))
        assert fall_into_groups(numbers, each) == search(numbers, each), (numbers, each)
        outcomes.add((sum(numbers) % each, search(numbers, each)))
    assert {(0, True), (0, False)} <= outcomes
