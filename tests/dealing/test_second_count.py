"""Tests that the audit's second count agrees with the engine, whose code it does not share."""

import random
import re
from itertools import chain

import pytest

from dealing import replay
from dealing.fields import parse
from dealing.games import GAMES
from dealing.mexican_poker.audit import MexicanValues
from dealing.mexican_poker.ranking import DECK, RANKING
from dealing.poker.audit.hand_values import HandValues
from dealing.ui.showdowns import Showdown
from tests.dealing.poker_moments import SEEDS, last_moments
from tests.dealing.random_poker import NEW_GAMES, parse_command, random_routine_command, random_walk
from tests.support import accepted_commands, audit_findings, cases, rules_of

# The engine accepts these without a flag, and only the audit objects to them.
UNFLAGGED_FAULTS = re.compile(
    r"Entry \d+: (A second|Chips were found|This hand was shown)[^.]*\. ?"
)
TWO_EXPOSED = re.compile(r"Entry \d+: A second exposed card[^.]*\. ?")


@pytest.mark.parametrize(
    "name", ["mexican-poker-play", "mexican-poker-irregular", "mexican-poker-house-options"]
)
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
        findings = audit_findings(record)
        del findings["corrections"]  # the engine never asks who gained by an undo
        failed = {
            code
            for code, found in findings.items()
            if found.result == "fail" and TWO_EXPOSED.sub("", found.detail)
        }
        flags = {flag["code"] for flag in runner.result()["flags"]}
        assert bool(failed) == bool(flags), record
        assert bool(failed & {"winner", "pots"}) == ("paid_differs" in flags), record


# Only a player who is dealt an exposed card face up may declare all-in, and only a full stud table
# that plays to the end gets a community card. Tests of their own cover those.
NEVER_IN_A_WALK = {
    "holdem": {"declare_all_in"},
    "omaha": {"declare_all_in"},
    "seven_card_stud": {"deal_board"},
}


def assert_both_counts_agree(game, seeds):
    """Walk through a hand for each seed, and return the types of its accepted commands."""
    accepted = set()
    for seed in seeds:
        record, runner = random_walk(seed, game)
        findings = audit_findings(record)
        del findings["corrections"]
        failed = {
            code
            for code, found in findings.items()
            if found.result == "fail" and UNFLAGGED_FAULTS.sub("", found.detail)
        }
        flags = {flag["code"] for flag in runner.result()["flags"]}
        assert bool(failed) == bool(flags), seed
        assert bool(failed & {"winner", "pots"}) == ("paid_differs" in flags), seed
        refused = dict(runner.refused)
        accepted |= {one["type"] for at, one in enumerate(record["commands"]) if at not in refused}
    return accepted


@pytest.mark.slow
@pytest.mark.parametrize("game", ["mexican_poker", *NEW_GAMES])
def test_both_counts_give_the_same_pots_after_every_kind_of_command(game):
    every_kind = {kind.__struct_config__.tag for kind in GAMES[game].commands} - {"rabbit_hunt"}
    every_kind |= {"undo", "retract", "set_stack", "void", "finish_as_summary"}
    assert every_kind - assert_both_counts_agree(game, range(250)) <= NEVER_IN_A_WALK.get(
        game, set()
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_both_counts_agree_on_many_more_hands(seed):
    game, number = seed.split()
    first = 250 * (int(number) + 1)
    assert assert_both_counts_agree(game, range(first, first + 250))


def test_entering_a_command_again_accuses_nobody():
    rng = random.Random(1)
    for case in cases("mexican-poker-house-options") + cases("mexican-poker-irregular")[::4]:
        *played, last = accepted_commands(case)
        entered = []
        for command in played:
            is_repeated = command["type"] != "undo" and rng.random() < 0.2
            entered += [command, {"type": "undo"}, command] if is_repeated else [command]
        findings = audit_findings(case | {"commands": [*entered, last, {"type": "retract"}, last]})
        assert findings["corrections"].result == "pass", case["name"]


def test_two_readings_of_the_cards_agree():
    rng, worth = random.Random(1), MexicanValues({"deck": DECK.cards}).five
    for _ in range(4000):
        suits, wild = rng.choice(["c", "cd", "cdhs"]), rng.random() < 0.5
        pack = [card for card in DECK.cards if card[1] in f"{suits}k"]
        one, other = (tuple(rng.sample(pack, 5)) for _ in range(2))
        assert (worth(one, wild=wild) > worth(other, wild=wild)) == (
            RANKING.rank(one, wild=wild) > RANKING.rank(other, wild=wild)
        ), (one, other)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("holdem", {}), ("omaha", {"high_low": True}), ("seven_card_stud", {"high_low": True})],
)
def test_two_readings_of_a_showdown_agree(game, rules):
    rng, game, rules = random.Random(1), GAMES[game], rules_of(game, rules)
    values, size = (
        HandValues(game.setup_for_audit({"rules": rules})["variant"]),
        game.cards_in_a_hand,
    )
    for _ in range(150):
        cards = rng.sample([card for card in game.deck if card[0] in "A2345678TK"], 5 + 3 * size)
        board = cards[:5] if size < 5 else []
        hands = [{"seat": n + 1, "cards": cards[5 + n * size :][:size]} for n in range(3)]
        reading = game.read_showdown(parse({"hands": hands, "board": board}, Showdown), rules)
        assert set(reading.winners) == set(chain(*values.winners(hands, board))), (hands, board)
