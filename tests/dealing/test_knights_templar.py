"""Tests the edge cases of Knights Templar. Three seats play, and seat 1 is first."""

import pytest

from dealing import Unreadable, replay
from tests.support import audit_findings, brief_result, scored_record

THREE = (0, 0, 0)
WON = "layout 3o; play 1 10o,4o,5o,7o;"
DRAINED = "layout 3o; play 1 4o; play 2 5o;" + "draw 3; draw 1; draw 2;" * 9


def case(name, script, **expect):
    if "counts" in expect:
        expect["counts"] = dict(zip("123", expect["counts"], strict=True))
    return pytest.param(script, {"refused": [], "flags": [], **expect}, id=name)


@pytest.mark.parametrize(("script", "expect"), [
    case("the starting card has no power", "layout 2o; draw 1", counts=(5, 4, 4), to_act=2),
    case("the ten of Chaplains is no ten of clubs",
         "layout 10C; play 1 Tc; play 1 7♣; play 1 8c; play 1 Kd; play 1 10e",
         refused=["not_in_deck"] * 4, to_act=2),
    case("a 1 skips", "layout 3o; play 1 1o", to_act=3),
    case("a 7 must match, and then only its clan or a 7 does",
         "layout 3o; play 1 7c e; play 1 7o e; play 2 4o; play 2 7b b; play 3 4b",
         refused=["does_not_match"] * 2, to_act=1),
    case("only the last of a run has its power",
         "layout 3o; play 1 10o,2o,4o; play 2 5o", counts=(1, 3, 4), to_act=3),
    case("a run that ends in a 7 names a clan",
         "layout 3o; play 1 10o,7o; play 1 10o,7o b; play 2 3b", refused=["clan_required"]),
    case("a run that ends in a 2 starts a debt",
         "layout 3o; play 1 10o,2o; draw 2", counts=(2, 6, 4)),
    case("a run keeps to its clan, and names a card once",
         "layout 3o; play 1 10o,10c; play 1 10o,4o,4o", refused=["bad_run", "duplicate_card"]),
    case("a last 7 needs no clan", WON, phase="complete", winner=1, to_act=None,
         scores={"1": 1, "2": 0, "3": 0}),
    case("the win can be retracted", WON + "retract", phase="playing", winner=None, to_act=1),
    case("a reshuffled card can be played again, but not the top one",
         DRAINED + "play 3 4o; draw 3; play 1 5o; draw 1; draw 2; play 3 4o",
         refused=["duplicate_card"] * 2, counts=(13, 12, 13)),
    case("a debt is settled with what there was",
         DRAINED + "draw 3; draw 1; play 2 2o; draw 3; play 1 6o", counts=(12, 11, 15), to_act=2),
    case("out of turn as played, the debt stays with the seat that is due",
         "layout 3o; play 1 2o; draw 3 as_played; draw 2",
         flags=["not_your_turn"], counts=(3, 6, 5), to_act=3),
    case("only the floor lets a wrong card stand",
         "layout 3o; play 1 5c as_played; play 1 5c override; play 2 6c",
         refused=["does_not_match"], flags=["does_not_match"], to_act=3),
    case("a debt lapses if the floor lets it go unanswered",
         "layout 3o; play 1 2o; play 2 5o override; draw 3",
         flags=["must_answer_two"], counts=(3, 3, 5)),
    case("a draw is a play", "layout 3o; draw 1; misdeal", refused=["too_late"]),
    case("nobody wins a void game", "layout 3o; void", phase="void", winner=None),
    case("a summary's winner is tallied", "next_hand winner=2", winner=2,
         scores={"1": 0, "2": 1, "3": 0}),
])  # fmt: skip
def test_the_rules(script, expect):
    assert brief_result(replay(scored_record("knights_templar", script, THREE)), expect) == expect


def test_the_long_pack_has_eights_and_nines():
    assert (
        replay(scored_record("knights_templar", "layout 8o; play 1 9o", pack=48))["refused"] == []
    )


@pytest.mark.parametrize("script", ["layout 3o,4o", "layout 13o", "play 1 cards=[]", "play 1 7o x"])
def test_what_cannot_be_read(script):
    with pytest.raises(Unreadable, match=r"^commands\[0\]\.c"):
        replay(scored_record("knights_templar", script))


def test_the_audit_finds_a_card_that_its_player_cannot_have_drawn():
    def deck(last):
        return audit_findings(scored_record("knights_templar", DRAINED + last, THREE))[
            "deck"
        ].result

    assert deck("draw 3; play 1 6o; play 2 7o o; play 3 4o") == "pass"
    assert deck("draw 3; play 1 4o") == "fail"


@pytest.mark.parametrize("forged", [{"winner": 2}, {"scores": {"1": 2, "2": 0, "3": 0}}])
def test_the_audit_finds_a_wrong_winner(forged):
    assert (
        audit_findings(scored_record("knights_templar", WON, THREE), **forged)["winner"].result
        == "fail"
    )
