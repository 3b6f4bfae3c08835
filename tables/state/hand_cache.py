"""Caches the runner of each recent hand in this process, so that a command need not replay it.

A cached runner is used only if the hand's log still begins with the same setup and commands. So the
cache is never stale, whichever process wrote last and whatever was rolled back. It stores a copy of
each runner and hands out copies, so no caller can change what the next caller gets.
"""

from datetime import datetime
from typing import NamedTuple

import msgspec

from dealing.commands import Adjust
from dealing.hand_record import command_parser
from dealing.hand_runner import HandRunner
from tables.state.hand_log import HandLog

MAX_HANDS = 1000


class _Cached(NamedTuple):
    fingerprint: bytes
    runner: HandRunner


# The key includes the start time, because a hand that is rolled back can leave its id to another.
_cache: dict[tuple[int, datetime], _Cached] = {}


def runner_for(log: HandLog) -> HandRunner:
    """Return a runner that has tried all of the log's commands. The caller may change it."""
    cached = _cache.get((log.id, log.started_at))
    if cached and cached.fingerprint == _fingerprint(log, cached.runner.count):
        runner = cached.runner.copy()
        if runner.count == len(log.commands):
            return runner
        parse_command = command_parser(runner.game, Adjust)
        for command in log.commands[runner.count :]:
            runner.try_apply(parse_command(command))
    else:
        runner = HandRunner.from_record(log.record())
    cache_runner(log, runner)
    return runner


def cache_runner(log: HandLog, runner: HandRunner) -> None:
    """Cache a runner that has tried exactly the log's commands."""
    if len(_cache) >= MAX_HANDS:
        _cache.clear()
    _cache[log.id, log.started_at] = _Cached(_fingerprint(log, len(log.commands)), runner.copy())


def _fingerprint(log: HandLog, count: int) -> bytes:
    """Encode the hand's setup and its first `count` commands, which the log's owner may change."""
    return msgspec.json.encode((log.setup, log.commands[:count]), order="sorted")
