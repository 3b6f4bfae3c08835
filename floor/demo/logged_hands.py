"""Makes up a whole hand of poker for a demo table that logs its play."""

from random import Random
from typing import Any

from django.utils import timezone

from dealing.commands import Command
from dealing.hand_record import command_parser, parse_record
from dealing.hand_runner import HandRunner
from tables.commands import StartHand
from tables.policy.decider import Decider
from tables.policy.hand_setup import set_up_hand

_AT_THE_SHOWDOWN = 3
_ODDS = {"bring_in": 9, "check": 2, "call": 4, "bet": 1, "push": 1}


def logged_hand(decider: Decider, random: Random) -> list[Command]:
    """Return the commands of the table's next hand, made of the taps that a tablet would offer."""
    game = decider.game
    setup = set_up_hand(decider.state, game, decider.rules, timezone.now()).record
    runner = HandRunner(parse_record({**setup, "commands": []}))
    stub = random.sample([str(card) for card in game.deck], len(game.deck))
    commands: list[Command] = [StartHand()]
    while not runner.has_ended:
        for command in runner.expand(command_parser(game)(_next_tap(runner, stub, random))):
            runner.apply(command)
            commands.append(command)
    return commands


def _next_tap(runner: HandRunner, stub: list[str], random: Random) -> dict[str, Any]:
    taps = runner.game.screen(runner.state).taps
    if grid := [tap for tap in taps if tap.place == "grid"]:
        return grid[0].commands[0] | {"card": stub.pop()}
    pad = {tap.name: tap.commands[0] for tap in taps if tap.place == "pad"}
    if "call" in pad and len(runner.result()["live"]) > _AT_THE_SHOWDOWN:
        return pad["fold"]
    names = [name for name in pad if name in _ODDS]
    return pad[random.choices(names, [_ODDS[name] for name in names])[0]]
