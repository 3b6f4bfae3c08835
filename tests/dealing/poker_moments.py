"""Generates the random poker hands that the property tests share, once in each process."""

import random
from functools import cache
from typing import NamedTuple

import pytest

from dealing.commands import Command
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from tests.dealing.random_poker import (
    NEW_GAMES,
    parse_command,
    random_command,
    random_routine_command,
    random_table,
)


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


# A seed is a game's name and a number.
SEEDS = [
    *(f"mexican_poker {number}" for number in range(3)),
    *(f"{game} 0" for game in NEW_GAMES),
    *slow(*(f"mexican_poker {number}" for number in range(3, 8))),
    *slow(*(f"{game} 1" for game in NEW_GAMES)),
]
HANDS_PER_SEED = 25


class Moment(NamedTuple):
    """A moment holds a hand's record and runner so far, and the command that is tried next."""

    record: dict
    runner: HandRunner
    command: Command | None


def moments(seed, share=1.0):
    """Yield the moment before each command of this seed's hands, or a random `share` of them."""
    rng = random.Random(seed)
    for *before_commands, _ in _hands(seed):
        yield from (_copy(moment) for moment in before_commands if rng.random() < share)


def positions(seed, share=1.0):
    """Yield what `moments` does, but only once where refused commands left the hand as it was."""
    step = None
    for moment in moments(seed, share):
        if moment.runner.step is not step:
            step = moment.runner.step
            yield moment


def last_moments(seed):
    """Yield the moment after the last command of each of this seed's hands."""
    return (_copy(hand[-1]) for hand in _hands(seed))


def _copy(moment):
    commands = moment.record["commands"][: moment.runner.count]
    return Moment(moment.record | {"commands": commands}, moment.runner.copy(), moment.command)


@cache
def _hands(seed):
    game, number = seed.split()
    return [[*_play(int(number) * HANDS_PER_SEED + at, game)] for at in range(HANDS_PER_SEED)]


def _play(seed, game):
    rng, record = random_table(seed, game)
    runner, disorder = HandRunner(parse_record(record)), rng.choice([0.1, 0.4, 0.7])
    for _ in range(rng.randint(20, 140)):
        if runner.has_ended or rng.random() < disorder:
            command = random_command(rng, runner)
        else:
            command = random_routine_command(rng, runner, [o.as_json for o in runner.offers()])
        record["commands"].append(command)
        parsed = parse_command(runner, command)
        yield Moment(record, runner.copy(), parsed)
        runner.try_apply(parsed)
    yield Moment(record, runner, None)
