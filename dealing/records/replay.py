"""From a record to its result."""

from typing import Any

from dealing.hand_record import read_record
from dealing.hand_runner import Play, noted


def replay(record: object) -> dict[str, Any]:
    """Replay one hand record, given as decoded JSON, and return its result.

    Refused commands are listed in the result. A record that cannot be read raises `Unreadable`.
    """
    play = Play.through(read_record(record))
    result = play.result()
    result["refused"] = [noted(*refused) for refused in play.refused]
    return result
