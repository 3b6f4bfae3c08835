"""Each table's latest hand as this process last played it, so that a command replays nothing.

What is remembered is used only if the hand still begins with the same record and commands. So it is
never stale, whichever process wrote last and whatever was rolled back.
"""

from typing import Any, NamedTuple

from dealing.commands import Adjust
from dealing.hand_record import command_reader
from dealing.hand_runner import Play
from tables.state.hand_log import HandLog

_MOST = 1000


class _Played(NamedTuple):
    setup: dict[str, Any]
    commands: list[dict[str, Any]]
    play: Play


_played: dict[int, _Played] = {}


def play_of(log: HandLog) -> Play:
    known = _played.get(log.id)
    if known and known.setup == log.setup and known.commands == log.commands[: len(known.commands)]:
        play = known.play.copy()
        for command in log.commands[len(known.commands) :]:
            play.attempt(command_reader(play.game, Adjust)(command))
    else:
        known, play = None, Play.through(log.record())
    if known is None or play.count > known.play.count:
        remember(log, play)
    return play


def remember(log: HandLog, play: Play) -> None:
    """`play` has taken just the commands of `log`."""
    if len(_played) >= _MOST:
        _played.clear()
    _played[log.id] = _Played(log.setup, list(log.commands), play.copy())
