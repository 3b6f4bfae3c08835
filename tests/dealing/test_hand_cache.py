"""Tests that the hand cache is never stale, and that no caller can change what it holds."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import count

import pytest
from msgspec.structs import replace

from dealing.commands import Void
from dealing.games import GAMES
from dealing.hand_runner import HandRunner
from tables.state.hand_cache import cache_runner, runner_for
from tables.state.hand_log import HandLog
from tests.support import DEALT, THIRD, commands, poker_record, record, scored_record

# Each hand has a flag and a refusal, and fills the containers that its game's state has.
RECORDS = {
    "mexican_poker": record(
        THIRD + 'out_of_sequence 3 cards={"1":"As"}; call 1; mucked 1; mucked 3;'
        'push paid={"1":1500}; adjust amounts={"1":-100,"2":100}'
    ),
    **{
        game: poker_record(
            game,
            "straddle 3 as_played; deal_down; dealer_exposed 1 As; call 1; call 2; check 3;"
            "deal_board 2c; check 1; fold 3 as_played; mucked 1; mucked 3; push",
        )
        for game in ("holdem", "omaha")
    },
    "seven_card_stud": poker_record(
        "seven_card_stud",
        "deal_down; deal 1 2c; deal 2 Kd; deal 3 Qh; check 1; fold 1 as_played; fold 2; push",
    ),
    "cassino": scored_record(
        "cassino",
        "layout 2c,3d,Kc,Qc; build 1 3h 2c 5; capture 2 Kd Kc; trail 1 Jc as_played; trail 1 Jd;"
        "adjust_score 1 2; set_stack 2 500",
    ),
    "knights_templar": scored_record(
        "knights_templar",
        "layout 3o; play 1 2o; draw 1 as_played; draw 1; adjust_score 1 2; set_stack 2 500",
    ),
}
_hand_ids = count(10**9)


def log_of(hand):
    setup = {key: value for key, value in hand.items() if key != "commands"}
    started_at = datetime(2026, 1, 1, tzinfo=UTC)
    return HandLog(
        next(_hand_ids), 1, 1, setup, 0, 0, False, [], started_at, 1, 1, [*hand["commands"]]
    )


def described(runner):
    steps = [(step.index, step.command, step.state) for step in runner.standing()]
    return repr((runner.state, steps, runner.rules, runner.result(), runner.refused, runner.count))


def overwrite(value, seen):
    """Change every container and public attribute that can be reached from `value`."""
    if id(value) in seen or isinstance(value, str | int | None) or callable(value):
        return
    seen[id(value)] = value
    if isinstance(value, dict | list | set | tuple):
        for item in [*(value.values() if isinstance(value, dict) else value)]:
            overwrite(item, seen)
        with suppress(AttributeError, TypeError):
            value.clear()
        return
    # A game is code, and every exception has `args`. Neither is a part of a hand's state.
    names = [name for name in dir(value) if name[0] != "_" and name not in ("game", "args")]
    attributes = {}
    for name in names:
        with suppress(AssertionError):  # an ended hand has no `seat_to_act`
            attributes[name] = getattr(value, name)
    for name, attribute in attributes.items():
        overwrite(attribute, seen)
        if not callable(attribute):
            with suppress(AttributeError):
                setattr(value, name, None)


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.is_refereed])
def test_a_caller_cannot_change_what_the_next_caller_gets(game):
    log = log_of(RECORDS[game])
    original = HandRunner.from_record(log.record())
    expected = described(original)
    assert original.flags()
    assert original.refused
    cache_runner(log, original)
    for runner in (original, None, None):
        runner = runner or runner_for(log)
        assert described(runner) == expected
        reachable = [runner.flags(), runner.result(), runner.standings, *runner.standing()]
        runner.try_apply(Void())
        overwrite([*reachable, runner], {})
        assert runner.step is None
    assert described(runner_for(log)) == expected


def test_a_cached_hand_is_not_replayed(monkeypatch):
    log = log_of(record(DEALT))
    runner_for(log)
    monkeypatch.delattr(HandRunner, "from_record")
    log.commands += commands("bet 2 400")
    assert runner_for(log).state.to_act == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda log: log.commands.pop(),
        lambda log: log.commands[-1].update(to=800),
        lambda log: log.setup.update(button=1),
    ],
    ids=["rolled back", "another command", "another setup"],
)
def test_a_log_that_differs_is_replayed(change):
    log = log_of(record(DEALT + "bet 2 400"))
    before = described(runner_for(log))
    change(log)
    assert described(runner_for(log)) == described(HandRunner.from_record(log.record())) != before


def test_another_hand_with_the_same_id_is_replayed(monkeypatch):
    log = log_of(record(DEALT))
    runner_for(log)
    monkeypatch.setattr(HandRunner, "from_record", lambda record: HandRunner(record))
    assert runner_for(replace(log, started_at=datetime.now(UTC))).count == 0
