"""Replays a record and returns its result."""

from typing import Any

from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner, refusal_json


def replay(record: object) -> dict[str, Any]:
    """Replay one hand record, given as decoded JSON, and return its result.

    Refused commands are listed in the result. A record that cannot be read raises `Unreadable`.
    """
    runner = HandRunner.from_record(parse_record(record))
    result = runner.result()
    result["refused"] = [refusal_json(*refused) for refused in runner.refused]
    return result
