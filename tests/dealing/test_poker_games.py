"""Tests the rules of hold'em, Omaha and stud. Each row is a script, and what its result holds."""

import pytest

from dealing import Unreadable, replay
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.records.narration import narrate_hand
from tests.support import audit_findings, brief_result, poker_record

FOUR = (10_000,) * 4
NO_LIMIT, POT_LIMIT = {"structure": "no_limit"}, {"structure": "pot_limit"}
LIMPED = "deal_down; call 3; call 1; check 2;"
FLOP = LIMPED + "deal_board 2c; deal_board 7d; deal_board Kh;"
CHECKS = "check 1; check 2; check 3;"
RIVER = f"{FLOP} {CHECKS} deal_board 4s; {CHECKS} deal_board 9c; {CHECKS}"
# Seat 2 has the low card, because clubs are lowest.
THIRD = "deal_down; deal 1 2d; deal 2 2c; deal 3 Ah;"
BROUGHT_IN = THIRD + "bring_in 2; call 3; call 1;"


def shows(seat, cards):
    return "".join(f"show {seat} {card};" for card in cards.split())


def case(name, game, script, table=None, seats=None, **expect):
    hand = poker_record(game, script, **(table or {}))
    for seat, forced in (seats or {}).items():
        hand["seats"][seat - 1] |= forced
    return pytest.param(hand, {"refused": [], "flags": [], **expect}, id=name)


def stacks(*amounts):
    return {str(seat): amount for seat, amount in enumerate(amounts, start=1)}


BLINDS = [
    case("the seat after the big blind acts first", "holdem", "deal_down", {"stacks": FOUR},
         to_act=3, stacks=stacks(9900, 9800, 10_000, 10_000)),
    case("the big blind has the option", "holdem", "deal_down; call 3; call 1; bet 2 400",
         phase="betting", to_act=3),
    case("the first seat after the button acts first on the flop", "holdem", FLOP, to_act=1),
    case("heads-up, the button has the small blind and acts first", "holdem", "deal_down",
         {"stacks": FOUR[:2]}, to_act=2, stacks=stacks(9800, 9900)),
    case("heads-up, the button acts first even with equal blinds", "holdem", "deal_down",
         {"stacks": FOUR[:2], "small_blind": 200}, to_act=2),
    case("heads-up, the button acts last after the flop", "holdem",
         "deal_down; call 2; check 1; deal_board 2c; deal_board 3c; deal_board 4c",
         {"stacks": FOUR[:2]}, to_act=1),
    case("a walk returns what nobody called", "holdem", "deal_down; fold 3; fold 1; push",
         net=stacks(-100, 100, 0)),
    case("a short big blind is called in full", "holdem", "deal_down; call 3; fold 1",
         {"stacks": (900, 100, 900)}, stacks=stacks(800, 0, 700)),
    case("a last player with chips who covers it has nothing to call", "holdem",
         "deal_down; fold 3", {"stacks": (900, 100, 900)}, phase="dealing", to_act=None),
    case("a house may have it called as it was posted", "holdem", "deal_down; call 3",
         {"stacks": (900, 100, 900), "short_forced_bet": "call_as_posted"},
         stacks=stacks(800, 0, 800)),
    case("a dead small blind leaves only the big one", "holdem", "deal_down", {"stacks": FOUR},
         {1: {"blind": 200}}, to_act=2, stacks=stacks(9800, 10_000, 10_000, 10_000)),
    case("a live post counts toward the call, and a dead one does not", "holdem",
         "deal_down; fold 3; check 4; fold 1; fold 2; push", {"stacks": FOUR},
         {4: {"post": 200, "dead": 100}},
         pots=[{"amount": 600, "seats": [4], "won": {"4": 600}}]),
    case("a straddle acts last, and doubles the least raise", "holdem",
         "straddle 3; deal_down; bet 4 600; call 4; call 1; call 2; bet 3 800",
         {"stacks": FOUR, "straddle": "under_the_gun", **NO_LIMIT},
         refused=["bad_amount"], to_act=4),
    case("a straddle does not count toward the cap", "holdem",
         "straddle 3; deal_down; bet 4 600; bet 1 800; bet 2 1000; bet 3 1200",
         {"stacks": FOUR, "straddle": "under_the_gun"}, refused=["betting_capped"], to_act=3),
    case("only one seat may straddle, and only before the deal", "holdem",
         "straddle 4; straddle 1; deal_down; straddle 3",
         {"stacks": FOUR, "straddle": "under_the_gun"},
         refused=["cannot_straddle", "cannot_straddle", "too_late"]),
    case("after a straddle on the button, the small blind acts first", "holdem",
         "straddle 4; deal_down", {"stacks": FOUR, "straddle": "any_seat"}, to_act=1),
]  # fmt: skip

BETTING = [
    case("the big blind is the first bet of the cap", "holdem",
         "deal_down; bet 3 400; bet 1 600; bet 2 800; bet 3 1000", refused=["betting_capped"]),
    case("the turn has the big bet", "holdem",
         f"{FLOP} {CHECKS} deal_board 4s; bet 1 200; bet 1 400",
         refused=["bad_amount"], to_act=2),
    case("a pot raise counts the call", "omaha",
         "deal_down; bet 3 800; bet 3 700; bet 1 2400; bet 1 2300", POT_LIMIT,
         refused=["bad_amount", "bad_amount"], to_act=2),
    case("a short blind counts in full toward the pot", "omaha", "deal_down; bet 3 800; bet 3 700",
         {"stacks": (9000, 100, 9000), **POT_LIMIT}, refused=["bad_amount"], to_act=1),
    case("an all-in may not exceed the pot", "omaha", "deal_down; all_in 3", POT_LIMIT,
         refused=["bad_amount"]),
    case("a short all-in does not reopen the betting", "holdem",
         "deal_down; bet 3 600; all_in 1; call 2; bet 3 2000; call 3",
         {"stacks": (800, 9000, 9000), **NO_LIMIT}, refused=["betting_not_reopened"]),
    case("an action out of turn binds", "holdem",
         f"{FLOP} indicated 2 check; check 1; bet 2 200", refused=["held_to_action"]),
    case("unless the bet goes up", "holdem", f"{FLOP} indicated 2 check; bet 1 200; bet 2 400"),
    case("a fold out of turn binds all the same", "holdem",
         f"{FLOP} indicated 2 fold; bet 1 200; call 2", refused=["held_to_action"]),
    case("a house may bind it only after action behind", "holdem",
         f"{FLOP} indicated 2 check; check 1; bet 2 200", {"out_of_turn": "binds_if_acted_on"}),
    case("a short call that missed a raise may be taken back", "holdem",
         f"{FLOP} bet 1 200; indicated 2 call unaware_of_raise; fold 2", live=[1, 3]),
    case("or binds against a first bet", "holdem",
         f"{FLOP} bet 1 200; indicated 2 call unaware_of_raise; fold 2",
         {"undercall": "binds_heads_up_or_on_a_bet"}, refused=["held_to_action"]),
]  # fmt: skip

STUD = [
    case("the low card, by suit, must open", "seven_card_stud",
         THIRD + "check 2; fold 2; bring_in 1",
         refused=["must_open", "must_open", "not_your_turn"]),
    case("the bring-in has no option", "seven_card_stud", BROUGHT_IN, phase="dealing"),
    case("a completion is no raise, and lets the callers raise", "seven_card_stud",
         THIRD + "bring_in 2; call 3; bet 1 400; bet 2 800; bet 3 1200; bet 1 1600; bet 2 2000",
         {"bring_in": 300}, refused=["betting_capped"]),
    case("in no-limit, too, the least bet completes the bring-in", "seven_card_stud",
         THIRD + "bring_in 2; bet 3 400; bet 1 700; bet 1 800", NO_LIMIT, refused=["bad_amount"]),
    case("a low card that is all-in passes the bring-in on", "seven_card_stud",
         THIRD + "check 3; bring_in 3", {"stacks": (900, 100, 900)},
         refused=["must_open"], to_act=1),
    case("an open pair allows the big bet, and then only that", "seven_card_stud",
         BROUGHT_IN + "deal 1 2h; deal 2 3c; deal 3 4c; bet 1 800; bet 2 1200; bet 2 1600",
         refused=["bad_amount"], to_act=3),
    case("high-low has no open pair", "seven_card_stud",
         BROUGHT_IN + "deal 1 2h; deal 2 3c; deal 3 4c; bet 1 800", {"high_low": True},
         refused=["bad_amount"]),
    case("of tied boards, the first from the dealer acts first", "seven_card_stud",
         BROUGHT_IN + "mucked 3; deal 1 Ac; deal 2 As", to_act=1),
    case("or the one with the higher suit", "seven_card_stud",
         BROUGHT_IN + "mucked 3; deal 1 Ac; deal 2 As", {"tied_boards": "suit"}, to_act=2),
    case("an exposed first card plays up, and the third comes down", "seven_card_stud",
         "deal_down; dealer_exposed 1 Ks; deal 1 ??; deal 2 3c; deal 3 4c; declare_all_in 1",
         refused=["cannot_declare_all_in"], to_act=2),
]  # fmt: skip

IRREGULAR = [
    case("an exposed hole card is replaced, and cannot come again", "holdem",
         "deal_down; dealer_exposed 2 As; call 3; call 1; check 2; deal_board As",
         refused=["duplicate_card"], live=[1, 2, 3]),
    case("after substantial action, it plays", "holdem",
         f"deal_down; call 3; call 1; dealer_exposed 2 As; {RIVER.split(';', 3)[3]}"
         + shows(2, "Ad Ac"), refused=["card_mismatch"]),
    case("a board card is refused before the betting is over", "holdem",
         f"{FLOP} check 1; deal_board 4s", refused=["wrong_phase"], to_act=2),
    case("a premature turn goes back into the stub", "holdem",
         f"{FLOP} check 1; stray_card premature 4s; check 2; check 3; deal_board 4s", to_act=1),
    case("a wrong burn takes the street back", "holdem",
         f"{FLOP} burn_error 0; deal_board 7d; deal_board Kh; deal_board Ac", to_act=1),
    case("after any action, the board stands", "holdem", f"{FLOP} check 1; burn_error 2", to_act=2),
    case("two folds are substantial action", "holdem", "deal_down; fold 3; fold 4; misdeal",
         {"stacks": FOUR}, refused=["too_late"]),
    case("or not, where one action must have chips", "holdem", "deal_down; fold 3; fold 4; misdeal",
         {"stacks": FOUR, "substantial_action": "two_with_chips_or_three"},
         phase="misdeal", stacks=stacks(*FOUR)),
    case("a misdeal returns a dead blind too", "holdem", "deal_down; misdeal", {"stacks": FOUR},
         {4: {"post": 200, "dead": 100}}, stacks=stacks(*FOUR)),
    case("a tabled hand cannot be mucked", "holdem", RIVER + shows(1, "As Ad") + "mucked 1",
         refused=["cards_speak"]),
    case("one card shown is no tabled hand", "holdem", RIVER + shows(1, "As") + "fold 1",
         live=[2, 3]),
    case("a seat that has begun to show finishes first", "holdem", RIVER + shows(3, "As"),
         to_act=3),
    case("down cards are named all together, in the order of the deal", "holdem",
         "deal_down As,Ks; deal_down As,Ks,Qs,Ad,Kd,Qd; player_exposed 2 Kd; player_exposed 1 Kd",
         refused=["bad_cards", "duplicate_card"]),
    case("a board card can be corrected", "holdem",
         f'{FLOP} replace_card was="Kh" card="Ks"; {CHECKS} deal_board Ks; deal_board Kh',
         refused=["duplicate_card"]),
]  # fmt: skip

QUARTERED = (
    "deal_down; call 3; call 1; check 2; deal_board 2c; deal_board 7d; deal_board Kh;"
    "bet 1 200; call 2; call 3; deal_board 4s; bet 1 400; call 2; deal_board Qc; check 1; check 2;"
    + shows(1, "Ac 3d Qd Qh") + shows(2, "Ad 3h 9s 9d") + shows(3, "Ks Kd Jc Td") + "push"
)  # fmt: skip
POTS = [
    case("the board plays for both, and the odd chip goes left of the button", "holdem",
         "deal_down; call 3; fold 1; check 2; deal_board Ac; deal_board Kd; deal_board Qh;"
         "check 2; check 3; deal_board Js; check 2; check 3; deal_board Tc; check 2; check 3;"
         + shows(2, "2c 3d") + shows(3, "4c 5d") + "push",
         pots=[{"amount": 500, "seats": [2, 3], "won": {"2": 300, "3": 200}}]),
    case("an Omaha hand plays exactly two of its cards", "omaha",
         RIVER + shows(1, "Ac Kc Qc Jc") + shows(2, "3h 3d 3s 5h") + "fold 3; push",
         hands={"1": "one_pair", "2": "one_pair"}),
    case("a side pot is quartered", "omaha", QUARTERED,
         {"stacks": (5000, 5000, 400), "high_low": True},
         pots=[{"amount": 1200, "seats": [1, 2, 3], "won": {"1": 300, "2": 300, "3": 600},
                "high": {"3": 600}, "low": {"1": 300, "2": 300}},
               {"amount": 800, "seats": [1, 2], "won": {"1": 600, "2": 200},
                "high": {"1": 400}, "low": {"1": 200, "2": 200}}]),
    case("with no low, the high hand scoops", "omaha", QUARTERED.replace("4s", "Js"),
         {"stacks": (5000, 5000, 400), "high_low": True}, net=stacks(0, -800, 800)),
]  # fmt: skip


@pytest.mark.parametrize(("hand", "expect"), BLINDS + BETTING + STUD + IRREGULAR + POTS)
def test_rule(hand, expect):
    assert brief_result(replay(hand), expect) == expect


@pytest.mark.parametrize(("hand", "expect"), POTS)
def test_the_second_count_agrees(hand, expect):
    findings = audit_findings(hand)
    assert (findings["winner"].result, findings["pots"].result) == ("pass", "pass")


def stud_to_the_end(seats, *, folding=(), **rules):
    """Return a stud hand that is all-in on third street, up to the end of sixth street's deal."""
    deck = iter(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")
    live = [seat for seat in range(1, seats + 1) if seat not in folding]
    script = "deal_down;" + "".join(f"deal {seat} {next(deck)};" for seat in range(1, seats + 1))
    script += "bring_in 1;" + "".join(f"call {seat};" for seat in range(2, seats + 1))
    for _ in range(3):
        for seat in range(1, seats + 1):
            script += f"deal {seat} {next(deck)};"
    script += "".join(f"mucked {seat};" for seat in folding)
    return script, live, deck, {"stacks": (200,) * seats, **rules}


@pytest.mark.parametrize("folding", [(), (8,)])
def test_a_stub_that_the_burn_cards_cannot_make_up_gives_a_community_card(folding):
    script, live, deck, table = stud_to_the_end(8, folding=folding)
    script += f"deal_down; deal_board {next(deck)};"
    script += "".join(shows(seat, f"{next(deck)} {next(deck)}") for seat in live) + "push"
    hand = poker_record("seven_card_stud", script, **table)
    result = replay(hand)
    assert brief_result(result, ["refused", "phase"]) == {
        "refused": ["wrong_phase"],
        "phase": "complete",
    }
    assert {found.result for found in audit_findings(hand).values()} <= {"pass", "not_applicable"}


def test_seven_players_get_their_last_card_from_the_burn_cards():
    script, _, _, table = stud_to_the_end(7)
    result = replay(poker_record("seven_card_stud", script + "deal_board As; deal_down", **table))
    assert brief_result(result, ["refused", "phase"]) == {
        "refused": ["wrong_phase"],
        "phase": "showdown",
    }


@pytest.mark.parametrize(
    ("last_street", "refused"),
    [
        ("stray_card extra As; deal_down", []),
        ("deal_down; stray_card extra As", ["duplicate_card"]),
    ],
)
def test_an_extra_card_comes_again_only_if_it_was_scrambled_in(last_street, refused):
    script, _, _, table = stud_to_the_end(7)
    result = replay(poker_record("seven_card_stud", f"{script} {last_street}; show 1 As", **table))
    assert brief_result(result, ["refused"]) == {"refused": refused}


def test_a_house_may_deal_the_discards_again():
    script, _, _, table = stud_to_the_end(8, folding=(8,), short_stub="discards")
    assert replay(poker_record("seven_card_stud", script + "deal 1 3s", **table))["refused"] == []


@pytest.mark.parametrize(("odd_chip", "winner"), [("suit", "2"), ("position", "1")])
def test_the_odd_chip_in_stud(odd_chip, winner):
    script = THIRD + "bring_in 2; fold 3; call 1; deal 1 4d; deal 2 4c; deal 1 6h; deal 2 6s;"
    script += "deal 1 9h; deal 2 9s; deal_down;" + shows(1, "Kd Qc Jd") + shows(2, "Ks Qd Jc")
    hand = poker_record("seven_card_stud", script + "push", (200, 200, 900), odd_chip=odd_chip)
    assert replay(hand)["pots"][0]["won"] == {"1": 200, "2": 200} | {winner: 300}
    assert audit_findings(hand)["pots"].result == "pass"


def test_two_exposed_hole_cards_fail_the_audit_if_the_hand_is_played_out():
    script = "deal_down; dealer_exposed 1 As; dealer_exposed 2 Ks; fold 3; fold 1; push"
    found = audit_findings(poker_record("holdem", script))["irregularities"]
    assert (found.result, found.evidence) == ("fail", [3])


EARLY_TURN = f"{FLOP} stray_card premature 8h; {CHECKS}"
THEN_THE_TURN = f"{EARLY_TURN} deal_board 4s; {CHECKS}"
EXPOSED = "deal_down; dealer_exposed 2 As;"


@pytest.mark.parametrize(
    ("script", "early_board", "prompt"),
    [
        (EARLY_TURN, "next_card_first", "Burn, and deal the turn"),
        (THEN_THE_TURN, "next_card_first", "Reshuffle, and deal the river with NO burn"),
        (EARLY_TURN, "reshuffled_at_once", "Reshuffle, and deal the turn with NO burn"),
        (THEN_THE_TURN, "reshuffled_at_once", "Burn, and deal the river"),
        (
            "deal_down; call 3; stray_card premature 8h; call 1; check 2",
            "next_card_first",
            "Reshuffle, and deal the flop with NO burn",
        ),
        (EXPOSED, "next_card_first", "Replace the exposed card. Seat 3 to act: $2 to call"),
        (f"{EXPOSED} call 3", "next_card_first", "Seat 1 to act: $1 to call"),
        (
            f"{EXPOSED} call 3; call 1; check 2",
            "next_card_first",
            "Burn the exposed card, and deal the flop",
        ),
    ],
)
def test_the_prompt_follows_the_ruling_on_an_early_or_exposed_card(script, early_board, prompt):
    hand = poker_record("holdem", script, early_board=early_board)
    runner = HandRunner.from_record(parse_record(hand))
    assert str(runner.game.screen(runner.state).prompt) == prompt


def test_a_hand_picked_up_with_no_bets_must_have_its_blinds_in():
    live = {"cards": ["??", "??"]}
    table = {"type": "pick_up", "street": 1, "pots": [], "seats": {"3": live, "4": live}}
    result = replay(poker_record("holdem", "", FOUR) | {"commands": [table]})
    assert [one["code"] for one in result["refused"]] == ["bad_amount"]


def test_the_modified_drop_is_taken_until_the_flop():
    fee = {"pot_fee": {"amount": 400, "reduced": 100, "full_from_street": 2}}
    walk, flop = "deal_down; fold 3; fold 1; push", FLOP + "fold 1; fold 2; push"
    assert [replay(poker_record("holdem", one) | fee)["house"] for one in (walk, flop)] == [
        100,
        400,
    ]


def test_the_narration_names_the_blinds_and_the_streets():
    lines = [*map(str, narrate_hand(parse_record(poker_record("holdem", FLOP))))]
    assert lines[:4] == [
        "Texas Hold'em. $2/$4 limit, blinds $1/$2. "
        "Dealt to seats 1, 2 and 3, with the button on 3.",
        "Seat 1 posts $1.",
        "Seat 2 posts $2.",
        "Down cards are dealt to seats 1, 2 and 3.",
    ]
    assert "The flop: the king of hearts goes on the board." in lines


@pytest.mark.parametrize(
    ("game", "rules", "field"),
    [
        ("holdem", {"small_blind": 300}, "rules.small_blind"),
        ("holdem", {"big_blind": 250}, "rules.big_blind"),
        ("holdem", {"high_low": True}, "rules.high_low"),
        ("seven_card_stud", {"bring_in": 400}, "rules.bring_in"),
        ("mexican_poker", {"structure": "pot_limit"}, "rules.structure"),
    ],
)
def test_wrong_rules_name_their_field(game, rules, field):
    with pytest.raises(Unreadable) as raised:
        replay(poker_record(game, "", **rules))
    assert raised.value.field == field


@pytest.mark.parametrize(("game", "forced"), [("seven_card_stud", "blind"), ("holdem", "dead")])
def test_a_seats_forced_bet_must_be_of_the_game_and_in_whole_chips(game, forced):
    hand = poker_record(game, "")
    hand["seats"][1][forced] = 200 if forced == "blind" else 150
    with pytest.raises(Unreadable) as raised:
        replay(hand)
    assert raised.value.field == f"seats[1].{forced}"
