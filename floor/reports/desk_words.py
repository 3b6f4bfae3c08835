"""The floor's entries, in a report's words."""

from collections.abc import Callable, Iterator
from typing import Any

from dealing import adjustments
from tables.entries import Content

_PLAIN = {
    "call_claimed": "Call {call} is claimed.",
    "call_cancelled": "Call {call} is cancelled.",
    "call_escalated": "Call {call} went unclaimed, and goes to the manager.",
    "adjustment_approved": "Adjustment {adjustment} is approved.",
    "adjustment_declined": "Adjustment {adjustment} is declined.",
    "ruling": "Ruling {ruling} is recorded; see Rulings.",
}


def told(content: Content, person: Callable[[int], str]) -> str:
    body, late = content.body, " It is late." if content.body.get("late") else ""
    about = (body.get("reason") or "no reason given").replace("_", " ")
    match content.kind:
        case "call" if body["appeal_of"]:
            return f"A player appeals ruling {body['appeal_of']}: {body['plea']}"
        case "call":
            return f"The floor is called (call {body['call']}): {about}.{late}"
        case "call_described":
            return f"Call {body['call']} is about: {about}.{late}"
        case "call_handed_on":
            return f"Call {body['call']} goes to {person(body['to']) if body['to'] else 'anybody'}."
        case "adjustment_proposed":
            amounts = adjustments.in_words(body["amounts"])
            return (
                f"Adjustment {body['adjustment']} waits for a manager: {amounts}. {body['reason']}"
            )
    return _PLAIN[content.kind].format_map(body)


def verdict(ruling: dict[str, Any]) -> str | None:
    if ruling["overturns"] is not None:
        return f"On appeal, the ruling is {'overturned' if ruling['overturns'] else 'upheld'}."
    return "Play stands." if ruling["command_entry"] is None else None


def marks(ruling: dict[str, Any]) -> Iterator[str]:
    if ruling["discretion"]:
        yield "By the floor's discretion: the rules would have refused it."
    if ruling["late"]:
        yield "Late: raised after the next hand began."
