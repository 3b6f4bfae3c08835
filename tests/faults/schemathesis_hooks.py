"""Make Schemathesis's requests plausible, or few of them would pass a route's first check."""

import os
import random
from itertools import count

import schemathesis

from tests.support import commands

_rng, _keys = random.Random(0), count()
_BADGE = os.environ.get("FLOORCALL_TEST_BADGE")
_TAPS = commands("start_hand; next_hand; finish_as_summary; undo_tap; push; deal 1 7c; fold 2")
_IDS = ("table", "to_table", "hand", "rule_set", "wait", "seat", "to_seat", "player")


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.path in ("/api/v1/tokens/{id}", "/api/v1/staff/{id}"):
        case.path_parameters["id"] = 1  # a dealer's id, so the manager is never locked out
    elif _rng.random() < 0.8 and "id" in case.path_parameters:
        case.path_parameters["id"] = _rng.randint(1, 5)
    if _rng.random() < 0.9:
        case.headers["Idempotency-Key"] = f"made-up-{next(_keys)}"
    if isinstance(case.body, dict) and _rng.random() < 0.8:
        case.body = {name: _likely(name, value) for name, value in case.body.items()}


def _likely(name, value):
    if name in _IDS and isinstance(value, int):
        return _rng.randint(1, 5)
    if name == "commands" and _BADGE:  # the schema does not say what a tap's commands hold
        return [_rng.choice(_TAPS)]
    if name == "after" and isinstance(value, int):
        return None  # a random number would almost always be stale
    return _BADGE if name == "badge" and _BADGE else value
