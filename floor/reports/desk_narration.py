"""Describes the floor desk's entries (such as calls and rulings) for a hand's report."""

from collections.abc import Callable, Iterator
from typing import Any

from dealing.money import adjustments
from tables.entries import EntryContent

_TEMPLATES = {
    "call_claimed": "Call {call} is claimed.",
    "call_cancelled": "Call {call} is cancelled.",
    "call_escalated": "Call {call} went unclaimed, and goes to the manager.",
    "call_ruled": "Call {call} is closed.",
    "adjustment_made": "Adjustment {adjustment} needs no approval.",
    "adjustment_approved": "Adjustment {adjustment} is approved.",
    "adjustment_declined": "Adjustment {adjustment} is declined.",
    "reconstruction": "The floor begins to enter this hand from video.",
    "card_tried": "A request tried a card against the down cards, and failed: {answer}",
    "jackpot_hit": "The hand hits the jackpot {terms[name]} (jackpot {jackpot}).",
    "jackpot_proposed": "The shares of jackpot {jackpot} wait for a second person's approval.",
    "jackpot_paid": "Jackpot {jackpot} is approved and paid.",
    "jackpot_declined": "Jackpot {jackpot} is declined.",
    "ruling": "Ruling {ruling} is recorded.",
}


def describe(content: EntryContent, name_of: Callable[[int], str]) -> str:
    """Return a sentence about the entry. It omits anything typed by staff; see `free_text`."""
    body = content.body
    late = " It is late." if body.get("late") else ""
    reason = (body.get("reason") or "no reason given").replace("_", " ")
    match content.kind:
        case "call" if body["appeal_of"]:
            return f"A player appeals ruling {body['appeal_of']}."
        case "call":
            return f"The floor is called (call {body['call']}): {reason}.{late}"
        case "call_described":
            return f"Call {body['call']} is about: {reason}.{late}"
        case "call_handed_on":
            to = body["claimed_by"]
            return f"Call {body['call']} goes to {name_of(to) if to else 'anybody'}."
        case "adjustment_proposed":
            amounts = adjustments.in_words(body["amounts"])
            return f"Adjustment {body['adjustment']} waits for a manager: {amounts}."
    return _TEMPLATES[content.kind].format_map(body)


def free_text(content: EntryContent) -> str:
    """Return the plea or reason that somebody typed into the entry, if it has one."""
    field = {"call": "plea", "adjustment_proposed": "reason", "jackpot_declined": "reason"}.get(
        content.kind, ""
    )
    return str(content.body.get(field, ""))


def verdict(ruling: dict[str, Any]) -> str | None:
    """Return what a ruling decided, or None if the narration of its command already says so."""
    if ruling["overturns"] is not None:
        return f"On appeal, the ruling is {'overturned' if ruling['overturns'] else 'upheld'}."
    return f"{ruling['title']}." if ruling["command_entry"] is None or ruling["facts"] else None


def warnings(ruling: dict[str, Any]) -> Iterator[str]:
    """Yield a sentence for each thing about a ruling that an auditor should notice."""
    if ruling["discretion"]:
        yield "By the floor's discretion: the rules would have refused it."
    if ruling["late"]:
        yield "Late: raised after the next hand began."
