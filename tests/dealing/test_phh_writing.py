"""Tests what an exported hand says, and which hands cannot be exported."""

import tomllib

import pytest

from dealing.hand_record import parse_record
from dealing.records.phh.export import export_phh
from dealing.refusals import Refusal
from tests import support
from tests.dealing.phh_hands import payoffs, pokerkit_state
from tests.support import poker_record

WON = "deal_down; bet 3 400; fold 1; fold 2; push;"
BOARD = [f"deal_board {card};" for card in ("3c", "8d", "9h", "Js", "4c")]
FLOP = "deal_down; fold 3; call 1; check 2;" + "".join(BOARD[:3])
RIVER = FLOP + "".join(f"check 1; check 2; {card}" for card in (*BOARD[3:], ""))
THIRD = "deal_down; deal 1 Ac; deal 2 Kd; deal 3 2s;"


def exported(record, **about):
    text = export_phh(parse_record(record), **about)
    return tomllib.loads(text), payoffs(pokerkit_state(text))


def test_fees_gaps_and_uncounted_stacks():
    record = poker_record("holdem", "deal_down; bet 5 400; fold 8; fold 2; push", collection=100)
    seats = [{"seat": 2, "stack": 5_000}, {"seat": 5, "promo": 100}, {"seat": 8, "stack": 900}]
    fee = {"amount": 300, "reduced": 100, "full_from_street": 2}
    fields, _ = exported(record | {"seats": seats, "button": 5, "pot_fee": fee})
    assert fields["seats"] == [8, 2, 5]
    assert fields["starting_stacks"] == [8, 49, float("inf")]
    assert fields["finishing_stacks"] == [7, 47, float("inf")]
    assert (fields["_seat_fees"], fields["_drop"]) == ([1, 1, 2], 1)


def test_only_what_stands_is_written_with_its_cards_as_corrected():
    script = f'{RIVER} replace_card was="Js" card="Ts"; show 1 Ah; undo; show 1 Ac; show 1 Ad;'
    fields, paid = exported(poker_record("holdem", f"{script} fold 2; push"))
    assert fields["actions"][:2] == ["d dh p1 AcAd", "d dh p2 ????"]
    assert [one for one in fields["actions"] if "db" in one][1] == "d db Ts"
    assert (fields["actions"][-2:], paid) == (["p1 sm AcAd", "p2 sm"], [200, -200, 0])


def test_an_uncounted_seat_that_goes_all_in_had_what_it_bet():
    script = f"deal_down; all_in 3 700; fold 1; call 2; {''.join(BOARD)}"
    script += "show 3 Ac; show 3 Ad; show 2 Kc; show 2 Kd; push"
    fields, paid = exported(poker_record("holdem", script, [None] * 3, structure="no_limit"))
    assert (fields["starting_stacks"][2], paid) == (7, [-100, -700, 800])


def test_straddles_posts_and_dead_blinds():
    script = "straddle 3; deal_down; fold 4; fold 1; bet 2 600; fold 3; push"
    record = poker_record("holdem", script, [10_000] * 4, straddle="under_the_gun")
    record["seats"][3] |= {"post": 200, "dead": 100}
    fields, paid = exported(record)
    assert (fields["blinds_or_straddles"], fields["antes"]) == ([1, 2, 4, -2], [0, 0, 0, 1])
    assert paid == [-100, 800, -400, -300]


def test_typed_text_stays_text():
    typed = "'''\"]\\\nvariant = 'FR' # \x7f Peña 🂡"
    record = poker_record("holdem", WON)
    record["seats"][0]["player"] = name = 'O\'Hara "Doc" \\'
    fields, _ = exported(record, table=typed)
    assert (fields["table"], fields["players"], fields["variant"]) == (typed, [name, "", ""], "FT")


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (support.record(support.WON + "push"), "no variant for this game: Mexican Poker"),
        (poker_record("other", "next_hand"), "no variant"),
        (poker_record("omaha", WON, structure="no_limit"), "no variant for this game: Omaha"),
        (poker_record("holdem", "deal 1 Ac"), "still running"),
        (poker_record("holdem", "deal_down; void"), "void"),
        (poker_record("holdem", "next_hand"), "not logged in full"),
        (poker_record("holdem", WON.replace("push", 'push paid={"1":500}')), "paid otherwise"),
        (poker_record("holdem", WON + 'adjust amounts={"1":100,"3":-100}'), "adjusted"),
        (poker_record("holdem", "deal_down; mucked 1; fold 3; push"), "Seat 1 acted"),
        (poker_record("holdem", WON.replace("400", "500 as_played")), "seat 3's wager of $5"),
        (poker_record("omaha", f"{RIVER} fold 1; push", high_low=True), "seat 2, whose hand"),
        (
            poker_record("holdem", "deal_down; call 3; call 1; deal_board 3c; deal_board 8d;"
                         "deal_board 9h; bet 1 200; fold 3; deal_board Js; deal_board 4c;"
                         "show 1 Ac; show 1 Ad; fold 2; push", [900, 100, 900]),
            "a short blind",
        ),
        (
            poker_record("seven_card_stud", f"{THIRD} bring_in 3; call 1; fold 2; deal 1 Ad;"
                         "deal 3 5s; bet 1 800; fold 3; push"),
            "seat 1's wager of $8",
        ),
    ],
)  # fmt: skip
def test_a_hand_that_phh_cannot_hold_is_refused_with_the_reason(record, why):
    with pytest.raises(Refusal) as raised:
        export_phh(parse_record(record))
    assert why in str(raised.value)
