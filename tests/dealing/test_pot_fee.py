"""Test the flat fee that leaves the main pot at the push."""

import pytest

from dealing import Unreadable, replay
from tests.support import (
    ALL_IN,
    DEALT,
    SHOWDOWN,
    SHOWN,
    THIRD,
    WON,
    audit_findings,
    record,
    scored_record,
)

FEE = {"amount": 300, "reduced": 100, "full_from_street": 3}
TO_THIRD = THIRD + "bet 2 400; fold 3; fold 1;"


def with_fee(script, stacks=(10_000,) * 3, **fee):
    return record(script, stacks) | {"pot_fee": FEE | fee}


@pytest.mark.parametrize(
    ("script", "fee", "won", "house", "promo"),
    [
        (WON, {}, 200, 100, 0),
        (DEALT + "bet 2 400; call 3; fold 1; abandoned 3;", {}, 1000, 100, 0),
        (TO_THIRD, {}, 1200, 300, 0),
        (TO_THIRD, {"full_from_street": 4}, 1400, 100, 0),
        (TO_THIRD, {"promo": 100}, 1100, 300, 100),
        (WON, {"reduced": 300, "promo": 100}, 0, 300, 0),
        (WON, {"amount": 900, "reduced": 500}, 0, 300, 0),
    ],
)
def test_the_fee_leaves_the_pot_and_never_exceeds_it(script, fee, won, house, promo):
    hand = with_fee(script + "push", **fee)
    result = replay(hand)
    assert result["refused"] == []
    assert [pot["won"] for pot in result["pots"]] == [{"2": won}]
    assert (result["house"], result.get("promo", 0)) == (house, promo)
    assert sum(result["net"].values()) + house + promo == 0
    assert "fail" not in {finding.result for finding in audit_findings(hand).values()}


def test_a_side_pot_pays_no_fee():
    script = (
        DEALT + "bet 2 400; call 3; call 1; deal 1 2c; deal 2 3c; deal 3 4c; bet 2 400; call 3;"
        "deal 1 5d; deal 2 5h; deal 3 6s; bet 2 800; fold 3; deal 1 Jd; deal 2 4d;"
    )
    result = replay(with_fee(script + SHOWN + "push", (200, 10_000, 10_000), amount=900))
    assert result["refused"] == []
    assert ([pot["amount"] for pot in result["pots"]], result["house"]) == ([0, 1400], 600)


def test_the_dealer_is_told_what_to_drop_and_pays_out_the_rest():
    hand = with_fee(ALL_IN + SHOWN + 'push paid={"1":1000}; push paid={"1":600}', (500, 10_000))
    result = replay(hand | {"pot_fee": FEE | {"promo": 100}})
    assert [refusal["code"] for refusal in result["refused"]] == ["bad_amount"]
    assert result["stacks"] == {"1": 600, "2": 9500}


def test_a_held_pot_pays_its_fee_and_a_void_hand_pays_none():
    held = replay(with_fee(SHOWDOWN + 'hold_pot reason="Video"'))
    assert (held["held"], held["house"]) == (1200, 300)
    assert replay(with_fee(TO_THIRD + 'void reason="Deck"'))["house"] == 0


@pytest.mark.parametrize(
    ("script", "house"),
    [("next_hand", 300), ("next_hand reduced=true", 100), ("next_hand pot=200", 200)],
)
def test_a_summary_says_which_drop_was_taken(script, house):
    assert replay(with_fee(script))["house"] == house


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        (with_fee("", reduced=50), "pot_fee.reduced"),
        (with_fee("", full_from_street=6), "pot_fee.full_from_street"),
        (scored_record("cassino", "") | {"pot_fee": FEE}, "pot_fee.full_from_street"),
    ],
)
def test_a_fee_that_the_game_cannot_take_is_unreadable(hand, field):
    with pytest.raises(Unreadable) as error:
        replay(hand)
    assert error.value.field == field
