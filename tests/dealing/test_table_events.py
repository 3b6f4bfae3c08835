"""Tests Mexican Poker's house options, its errors at the table, and its finished stages."""

import pytest

from dealing import Unreadable, replay
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.mexican_poker.ranking import DECK
from tests.support import (
    ALL_IN,
    DEALT,
    FIFTH,
    OPENED,
    SHOWDOWN,
    SHOWN,
    TABLED,
    THIRD,
    audit_findings,
    brief_result,
    record,
)

IN_TURN = {"turn_up": "in_turn"}
HEADS_UP = {"stacks": (10_000, 10_000)}
ALL_IN_STACKS = {"stacks": (500, 10_000)}
FOUR_BETS = (
    "deal 1 ??; deal 2 ??; deal 1 7c; deal 2 Kd; bet 2 400; bet 1 800; bet 2 1200; bet 1 1600;"
)
MID_BETTING = THIRD + "check 2; bet 3 400; call 1;"
FIFTH_BET = FIFTH + "bet 2 800; fold 3; call 1; show 2 Kh;"


def case(name, script, table=None, *, fails=(), **expect):
    expect = {"refused": [], "flags": [], **expect}
    return pytest.param(record(script, **(table or {})), expect, set(fails), id=name)


def eight_to_fourth_street(folds=0):
    """Return a script in which eight seats play up to fifth street, after some have folded."""
    cards, seats = iter(card for card in DECK.cards if card[0] in "234567"), range(1, 9)
    script = [f"deal {seat} ??" for seat in seats] + ["deal 1 Ac"]
    script += [f"deal {seat} {next(cards)}" for seat in seats[1:]] + ["bet 1 400"]
    script += [f"{'fold' if seat > 8 - folds else 'call'} {seat}" for seat in seats[1:]]
    for ace in ("Ad", "Ah"):
        script += [f"deal 1 {ace}", *(f"deal {seat} {next(cards)}" for seat in range(2, 9 - folds))]
        script += [f"check {seat}" for seat in range(1, 9 - folds)]
    return "; ".join(script) + ";"


EIGHT = {"stacks": (10_000,) * 8, "max_players": 8}

# fmt: off
CASES = [
    case("in turn, a seat turns up until its own card", OPENED + "deal 1 2c; turn_up 2 As; deal 2 ??; turn_up 1 Ks",
         IN_TURN, refused=["cannot_turn_up_now"], to_act=3),
    case("in turn, nobody turns up on second street", "deal 1 ??; deal 2 ??; deal 3 ??; turn_up 1 As",
         IN_TURN, refused=["cannot_turn_up_now"]),
    case("a late turn-up stands as played while the seat is due its card",
         OPENED + "deal 1 2c; turn_up 2 As; turn_up 2 As as_played; turn_up 1 Ks as_played; deal 2 ??",
         refused=["cannot_turn_up_now"] * 2, flags=["cannot_turn_up_now"], to_act=3, fails=["deal"]),
    case("heads-up there is no cap", FOUR_BETS + "bet 2 2000", HEADS_UP, to_act=1),
    case("unless the house keeps it", FOUR_BETS + "bet 2 2000", HEADS_UP | {"heads_up_cap": True},
         refused=["betting_capped"]),
    case("a premature card changes neither the turn nor the money",
         MID_BETTING + "deal 1 5d; stray_card premature 5d 1",
         refused=["wrong_phase"], phase="betting", to_act=2, stacks={"1": 9100, "2": 9500, "3": 9100}),
    case("it cannot come again", MID_BETTING + "stray_card premature 5d; call 2; deal 1 5d; stray_card boxed 5d",
         refused=["duplicate_card"] * 2),
    case("unless it is reshuffled", MID_BETTING + "stray_card premature 5d; call 2; deal 1 5d",
         {"premature_card": "reshuffled"}, to_act=2),
    case("other stray cards never are", OPENED + "stray_card boxed 5d; deal 1 5d",
         {"premature_card": "reshuffled"}, refused=["duplicate_card"]),
    case("an undone stray card is free again", OPENED + "stray_card boxed 5d; undo; deal 1 5d", to_act=2),
    case("a stray card is checked like any other", DEALT + "stray_card extra Kd; stray_card extra 9c; stray_card extra 2c 9",
         refused=["duplicate_card", "not_in_deck", "no_such_seat"]),
    case("a card to an empty seat may be unseen", "deal 1 ??; stray_card wrong_seat seat=9; stray_card extra ??", to_act=2),
    case("a second boxed card must void the hand",
         DEALT + "stray_card boxed 2c; stray_card boxed 2d; bet 2 400; fold 3; fold 1; push", fails=["irregularities"]),
    case("and then the audit is content", DEALT + "stray_card boxed 2c; stray_card boxed 2d; void", phase="void"),
    case("a second extra card must be a misdeal in time",
         DEALT + "stray_card extra; stray_card extra; bet 2 400; fold 3; fold 1; push", fails=["irregularities"]),
    case("a wrong button is a misdeal in time", DEALT + "bet 2 400; call 3; wrong_button", phase="misdeal"),
    case("and after that the deal stands", OPENED + "wrong_button", phase="dealing", live=[1, 2, 3]),
    case("a burn error is corrected before any action", THIRD + "burn_error 0; deal 1 3c; deal 2 4c; deal 3 5c",
         phase="betting", to_act=2),
    case("with a card that was due down", OPENED + "turn_up 1 As; deal 1 ??; deal 2 3c; burn_error 2; deal 1 ??", to_act=2),
    case("and after action the cards stand", THIRD + "check 2; burn_error 2", phase="betting", to_act=3),
    case("a string raise and one large chip are calls", DEALT + "bet 2 400; string_raise 3; large_chip 1",
         phase="dealing", stacks={"1": 9500, "2": 9500, "3": 9500}),
    case("but only against a bet, in turn", THIRD + "large_chip 2; bet 2 400; string_raise 1",
         refused=["nothing_to_call", "not_your_turn"]),
    case("a player who leaves gives up the hand", DEALT + "bet 2 400; abandoned 3", live=[1, 2], to_act=1),
    case("unless it is all-in", ALL_IN + "abandoned 1", ALL_IN_STACKS, live=[1, 2]),
    case("or is face up at the showdown", SHOWDOWN + "show 2 Kh; abandoned 2; abandoned 3", live=[1, 2]),
    case("a short stub brings the extra card back", "stray_card extra Ks;" + eight_to_fourth_street() + "deal 1 Ks",
         EIGHT, to_act=2),
    case("and a long one does not", "stray_card extra Ks;" + eight_to_fourth_street(folds=2) + "deal 1 Ks",
         EIGHT, refused=["duplicate_card"]),

    case("chips found after the cards are shown reopen nothing", ALL_IN + SHOWN + "set_stack 1 500; bet 2 800; check 2; push",
         ALL_IN_STACKS, refused=["wrong_phase"] * 2, net={"1": -500, "2": 500}, stacks={"1": 500, "2": 10_500},
         fails=["irregularities"]),
    case("nor once the cards were run out", ALL_IN + "set_stack 1 500", ALL_IN_STACKS, phase="showdown"),
    case("nor once the players, all-in, have tabled their hands", TABLED + "set_stack 1 500; bet 2 400",
         ALL_IN_STACKS, refused=["wrong_phase"], phase="dealing"),
    case("nor after a retraction", ALL_IN + SHOWN + "push; retract; set_stack 1 500", ALL_IN_STACKS, phase="settling"),
    case("the floor may rule that they did not play", ALL_IN + SHOWN + "set_stack 1 500; found_chips 1 played=false; push",
         ALL_IN_STACKS, net={"1": -500, "2": 500}),
    case("or that they did, once", ALL_IN + SHOWN + "set_stack 1 500;" + "found_chips 1 played=true;" * 2 + "push",
         ALL_IN_STACKS, refused=["no_chips_found"], net={"1": -1000, "2": 1000}, stacks={"1": 0, "2": 11_000}),
    case("a short call is only made up", FIFTH + "bet 2 800; fold 3; call 1; show 2 Kh; set_stack 1 2000; found_chips 1 played=true; fold 1; push",
         {"stacks": (800, 9000, 9000)}, net={"1": -1300, "2": 1800, "3": -500}),
    case("a recount before any card is shown still lets the last bet be called",
         FIFTH + "bet 2 800; fold 3; call 1; set_stack 1 2000", {"stacks": (800, 9000, 9000)}, phase="betting", to_act=1),
    case("an exposed card ends the betting as a shown one does",
         FIFTH + "bet 2 800; fold 3; call 1; dealer_exposed 2 Kh; set_stack 1 2000", {"stacks": (800, 9000, 9000)}, phase="showdown"),
    case("a hand retrieved after a show matches the bet, and cannot raise", FIFTH_BET + "retrieve 3 override; bet 3 1600",
         refused=["wrong_phase"], flags=["too_late"], phase="showdown", stacks={"1": 8700, "2": 8700, "3": 8700},
         fails=["irregularities"]),
    case("a refund after a show reopens nothing", OPENED + 'deal 1 2c; deal 2 3c; deal 3 4c; bet 2 400; fold 3; call 1;'
         'deal 1 5d; deal 2 5h; deal 1 Jd; deal 2 4d; show 2 Kh; out_of_sequence 3 cards={"1":"2d"} override',
         {"stacks": (900, 9000, 9000)}, flags=["too_late"], phase="showdown", fails=["irregularities"]),
    case("a burn error after a show moves no card", ALL_IN + SHOWN + "burn_error 0", ALL_IN_STACKS, phase="settling"),
]
# fmt: on


@pytest.mark.parametrize(("hand", "expect", "fails"), CASES)
def test_the_engine_and_the_audit(hand, expect, fails):
    result = replay(hand)
    assert brief_result(result, expect) == expect
    if "net" not in result:
        hand = hand | {"commands": [*hand["commands"], {"type": "void"}]}
    assert {code for code, found in audit_findings(hand).items() if found.result == "fail"} == fails


def test_eight_players_need_the_option():
    with pytest.raises(Unreadable, match="2 to 7 seats"):
        replay(record("", stacks=EIGHT["stacks"]))
    with pytest.raises(Unreadable, match="max_players"):
        replay(record("", max_players=9))


@pytest.mark.parametrize(("folds", "is_short"), [(0, True), (1, False)])
def test_the_dealer_is_told_of_a_short_stub(folds, is_short):
    runner = HandRunner.from_record(parse_record(record(eight_to_fourth_street(folds), **EIGHT)))
    screen = runner.game.screen(runner.state)
    assert runner.refused == []
    assert str(screen.prompt).startswith("SHORT STUB") == is_short
    assert str(screen.taps[0].label) == str(screen.prompt)


@pytest.mark.parametrize(
    "script", [ALL_IN + SHOWN + "set_stack 1 500", "stray_card boxed; stray_card boxed"]
)
def test_the_dealer_is_told_when_the_floor_must_rule(script):
    runner = HandRunner.from_record(parse_record(record(script, **ALL_IN_STACKS)))
    assert str(runner.game.screen(runner.state).prompt).startswith("CALL THE FLOOR")
