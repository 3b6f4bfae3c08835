"""Tests the case files of Cassino and Knights Templar, and what must hold in any play."""

from functools import cache

import pytest

from dealing import replay
from dealing.fields import serialize
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.records.narration import narrate_hand
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.dealing.random_poker import parse_command
from tests.dealing.states import comparable
from tests.support import audit_findings, cases, expected_part

SEEDS = range(6)


def failed(record):
    return [code for code, found in audit_findings(record).items() if found.result == "fail"]


@pytest.mark.parametrize("name", ["cassino", "knights-templar", "other-games-rules"])
def test_the_cases_replay_and_raise_no_false_exception(name):
    for case in cases(name):
        result = replay(case)
        assert expected_part(result, case["expect"]) == case["expect"], case["name"]
        assert result["phase"] != "complete" or not failed(case), case["name"]


@pytest.mark.parametrize("kind", [Cassino, KnightsTemplar])
def test_legal_play_ends_is_always_offered_and_is_clean(kind):
    for seed in range(20):
        game = kind(seed)
        offered = {offer.command.type for offer in game.runner.offers()}
        for command in game.moves():
            assert command["type"] in offered
            offered = {offer.command.type for offer in game.runner.offers()}
        assert (replay(game.record)["flags"], failed(game.record)) == ([], [])


def random_move(rng, runner):
    state, deck = runner.state, [*map(str, runner.game.deck)]
    how = rng.choice([{}, {}, {"as_played": True}, {"override": True}])
    move = {"seat": rng.choice([state.to_act or 1] * 6 + state.order), **how}
    if rng.random() < 0.1:
        adjust = {"type": "adjust_score", "seat": move["seat"], "points": rng.choice([-2, 3])}
        return rng.choice([{"type": "undo"}, adjust])
    if runner.game.name == "knights_templar":
        cards = rng.sample(deck, rng.choice([1, 1, 1, 2]))
        return move | rng.choice(
            [{"type": "draw"}, *[{"type": "play", "cards": cards, "clan": "e"}] * 3]
        )
    piles = rng.sample(state.table, min(len(state.table), rng.randint(1, 3)))
    lying, card = {"cards": [str(c) for pile in piles for c in pile.cards]}, rng.choice(deck)
    return move | rng.choice(
        [
            {"type": "capture", "card": card, **lying},
            {"type": "build", "card": card, "value": rng.randint(1, 10), **lying},
            {"type": "merge", **lying},
            {"type": "trail", "card": card},
        ]
    )


@cache
def random_game(kind, seed):
    """Play a game in which anything is tried, and much of it is allowed to stand.

    Return its record, and a runner for each moment. Tests share them, so copy before applying.
    """
    game, runners = kind(seed), []
    next(game.moves())
    while not game.runner.has_ended:
        before, command = game.runner.state, random_move(game.rng, game.runner)
        game.record["commands"].append(command)
        if game.runner.try_apply(parse_command(game.runner, command)):
            assert comparable(game.runner.state) == comparable(before)
        if game.runner.state.phase == "dealing":  # the layout was undone, so start another game
            seed += 1000
            game = kind(seed)
            next(game.moves())
        runners.append(game.runner.copy())
    return game.record, runners


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_of_cassino_is_lost(seed):
    _, runners = random_game(Cassino, seed)
    for runner in runners:
        round = runner.state
        to_deal = 4 * len(round.seats) * (round.deals - round.deal)
        assert len(set(round.seen)) == len(round.seen) == 52 - sum(round.held.values()) - to_deal
    assert sum(runner.result()["points"].values()) in (7, 8, 10, 11)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_of_knights_templar_is_lost(seed):
    _, runners = random_game(KnightsTemplar, seed)
    for runner in runners:
        round = runner.state
        assert min(round.stock, *round.counts.values()) >= 0
        assert round.stock + len(set(round.pile)) + sum(round.counts.values()) == 40


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", [Cassino, KnightsTemplar])
def test_a_game_can_always_go_on(kind, seed):
    """From any moment, repeating the first move that is offered ends the game."""
    record, runners = random_game(kind, seed)
    for runner in map(HandRunner.copy, runners[::25]):
        for _ in range(2000):
            moves = [o.command for o in runner.offers() if type(o.command) in runner.game.moves]
            if not moves:
                break
            runner.apply(moves[0])
        assert runner.state.phase == "complete", serialize(record)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", [Cassino, KnightsTemplar])
def test_the_second_count_agrees_with_the_engine_on_random_play(kind, seed):
    record, (*_, runner) = random_game(kind, seed)
    assert {"points", "winner"}.isdisjoint(failed(record))
    assert bool(failed(record)) == bool(runner.flags())
    parsed = parse_record(record)
    assert "Scores: " in "".join(map(str, narrate_hand(parsed)))
    assert HandRunner.from_record(parsed).result() == runner.result()


@pytest.mark.parametrize("kind", [Cassino, KnightsTemplar])
def test_looking_at_a_round_does_not_change_it(kind):
    for runner in random_game(kind, 0)[1]:
        game, round = runner.game, runner.state
        for look in (game.offers, game.result, game.view, game.screen):
            look(round)
        for card in set(game.deck_for(runner.rules)[:3]):
            game.interpret_cards(round, [card], [])
        assert round == runner.state


@pytest.mark.parametrize("kind", [Cassino, KnightsTemplar])
def test_the_others_play_the_round_out_when_players_leave(kind):
    left_early = 0
    for seed in range(40):
        game = kind(seed)
        for _ in game.moves():
            if not game.runner.has_ended and game.rng.random() < 0.04:
                seat = game.rng.choice(game.runner.state.live)
                command = {"type": game.rng.choice(["foul", "abandoned"]), "seat": seat}
                game.runner.apply(parse_command(game.runner, command))
                game.record["commands"].append(command)
                left_early += not game.runner.has_ended
        result, round = replay(game.record), game.runner.state
        assert (result["phase"], result["flags"], failed(game.record)) == ("complete", [], [])
        assert not any(result["scores"][str(s)] for s in round.order if s not in round.live)
        assert all(map(str, narrate_hand(parse_record(game.record))))
    assert left_early > 10


def test_a_score_that_a_retraction_takes_below_zero_is_dropped_by_both_counts():
    game = KnightsTemplar(1)
    *_, last = game.play_out()
    game.record["commands"] += [
        {"type": "adjust_score", "seat": last["seat"], "points": -1},
        {"type": "retract"},
        last,
    ]
    assert (replay(game.record)["scores"][str(last["seat"])], failed(game.record)) == (1, [])
