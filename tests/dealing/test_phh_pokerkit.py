"""Compares how PHH hands are paid with PokerKit, and with the recorded results of real hands."""

import gzip
import json
import tomllib
from collections import Counter

import pytest

from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.records.phh.export import export_phh
from dealing.records.phh.variants import VARIANTS
from dealing.refusals import Refusal
from tests.dealing import phh_hands as hands
from tests.dealing.test_replay_command import replay

SEEDS = [range(10), pytest.param(range(10, 60), marks=pytest.mark.slow)]


def assert_paid_alike(net, state, result):
    """PokerKit divides exactly, so each half of each pot can differ by less than a cent."""
    if not hands.splits_a_low_half_without_a_low(state):
        cents = 2 * sum(len(pot["won"]) > 1 for pot in result["pots"])
        differences = [
            ours - theirs for ours, theirs in zip(net, hands.payoffs(state), strict=True)
        ]
        assert max(map(abs, differences)) <= cents


def check_a_pokerkit_hand(text, state):
    runner = hands.play(text)
    result = runner.replay_result()
    assert result["refused"] == [], text
    assert "not_your_turn" not in [flag["code"] for flag in result["flags"]], text
    assert_paid_alike(result["net"].values(), state, result)
    if not result["flags"]:
        exported = hands.pokerkit_state(export_phh(runner.record))
        assert_paid_alike(result["net"].values(), exported, result)
    return result


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("code", VARIANTS)
def test_pokerkits_hands_pay_the_same_here_and_once_exported(code, seeds):
    results = [check_a_pokerkit_hand(*hands.pokerkit_hand(code, seed)) for seed in seeds]
    assert any(len(result["pots"]) > 1 for result in results)


@pytest.mark.parametrize("code", ["F7S", "F7S/8"])
def test_eight_handed_stud_runs_out_of_cards(code):
    text, state = hands.pokerkit_hand(code, 0, players=8, folds=False)
    assert "d db" in text
    check_a_pokerkit_hand(text, state)


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("code", VARIANTS)
def test_pokerkit_loads_the_hands_of_our_own_engine(code, seeds):
    outcomes = Counter()
    for seed in seeds:
        record = parse_record(hands.own_hand(code, seed))
        try:
            state = hands.pokerkit_state(export_phh(record))
        except Refusal as refusal:
            outcomes[refusal.code] += 1
            continue
        runner = HandRunner.from_record(record)
        result = runner.result()
        net = [result["net"][str(seat.number)] + seat.fee for seat in runner.state.seats]
        assert_paid_alike(net, state, result)
        outcomes["exported"] += 1
    assert outcomes["exported"] >= len(seeds) / 2, outcomes


def test_a_side_pot_with_no_low_goes_to_the_high_hand():
    text = hands.phh(
        "d dh p1 KcKdQh9s; d dh p2 JcJdTh9h; d dh p3 Ac2d9c9d; p3 cc; p1 cc; p2 cc; d db 3c5d8h;"
        "p1 cbr 2; p2 cc; d db Ks; p1 cc; p2 cc; d db Js; p1 cc; p2 cc; p1 sm -; p2 sm -; p3 sm -",
        variant="'FO/8'",
        small_bet=2,
        big_bet=4,
        starting_stacks=[50, 50, 2],
    )
    assert hands.play(text).result()["net"] == {"1": 300, "2": -400, "3": 100}


@pytest.mark.slow
@pytest.mark.skipif(not hands.PLURIBUS.exists(), reason="The Pluribus hands are not here.")
def test_the_pluribus_hands_pay_as_recorded():
    text = gzip.decompress(hands.PLURIBUS.read_bytes()).decode()
    done = replay("-", "--json", stdin=text)
    recorded = tomllib.loads(text).values()
    assert (done.returncode, len(recorded)) == (0, 10_000)
    for hand, result in zip(recorded, map(json.loads, done.stdout.splitlines()), strict=True):
        assert (result["phase"], result["flags"], result["refused"]) == ("complete", [], [])
        assert [*result["stacks"].values()] == [100 * stack for stack in hand["finishing_stacks"]]
