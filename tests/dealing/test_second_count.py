"""Tests that the audit's second count agrees with the engine, whose code it does not share."""

import random

import pytest

from dealing import replay
from dealing.mexican_poker.audit.hand_values import worth
from dealing.mexican_poker.ranking import DECK, rank_hand
from tests.dealing.poker_moments import SEEDS, last_moments
from tests.dealing.random_poker import parse_command, random_routine_command
from tests.support import audit_findings, cases


@pytest.mark.parametrize("name", ["mexican-poker-play", "mexican-poker-irregular"])
def test_the_cases_raise_no_false_exception(name):
    for case in cases(name):
        failed = [code for code, found in audit_findings(case).items() if found.result == "fail"]
        assert len(failed) == len(replay(case)["flags"]), case["name"]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_fails_only_where_it_was_flagged(seed):
    rng = random.Random(seed)
    for record, runner, _ in last_moments(seed):
        while not runner.has_ended:
            record["commands"].append(
                random_routine_command(rng, runner, [one.as_json for one in runner.offers()])
            )
            runner.apply(parse_command(runner, record["commands"][-1]))
        failed = {code for code, found in audit_findings(record).items() if found.result == "fail"}
        flags = {flag["code"] for flag in runner.result()["flags"]}
        assert bool(failed) == bool(flags), record
        assert bool(failed & {"winner", "pots"}) == ("paid_differs" in flags), record


def test_two_readings_of_the_cards_agree():
    rng = random.Random(1)
    for _ in range(4000):
        suits, wild = rng.choice(["c", "cd", "cdhs"]), rng.random() < 0.5
        pack = [card for card in DECK if card[1] in f"{suits}k"]
        one, other = (tuple(rng.sample(pack, 5)) for _ in range(2))
        assert (worth(one, wild=wild) > worth(other, wild=wild)) == (
            rank_hand(one, wild=wild) > rank_hand(other, wild=wild)
        ), (one, other)
