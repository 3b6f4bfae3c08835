"""Each table's latest hand as this process last played it, so that a command replays nothing.

What is remembered is used only if the hand still begins with the same record and commands. So it is
never stale, whichever process wrote last and whatever was rolled back.
"""

from typing import Any, NamedTuple

from dealing.commands import Adjust
from dealing.hand_record import command_parser
from dealing.hand_runner import HandRunner
from tables.state.hand_log import HandLog

_MOST = 1000


class _Played(NamedTuple):
    setup: dict[str, Any]
    commands: list[dict[str, Any]]
    runner: HandRunner


_played: dict[int, _Played] = {}


def runner_for(log: HandLog) -> HandRunner:
    known = _played.get(log.id)
    if known and known.setup == log.setup and known.commands == log.commands[: len(known.commands)]:
        runner = known.runner.copy()
        for command in log.commands[len(known.commands) :]:
            runner.try_apply(command_parser(runner.game, Adjust)(command))
    else:
        known, runner = None, HandRunner.from_record(log.record())
    if known is None or runner.count > known.runner.count:
        cache_runner(log, runner)
    return runner


def cache_runner(log: HandLog, runner: HandRunner) -> None:
    """`play` has taken just the commands of `log`."""
    if len(_played) >= _MOST:
        _played.clear()
    _played[log.id] = _Played(log.setup, list(log.commands), runner.copy())
