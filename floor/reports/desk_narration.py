"""Describes the floor desk's entries (such as calls and rulings) for a hand's report."""

from collections.abc import Callable, Iterator
from typing import Any

from dealing.money import adjustments
from dealing.phrases import Phrase
from floor import translating
from floor.models.calls import REASONS
from tables.entries import EntryContent

_SENTENCES = {
    "call_claimed": Phrase("Call {call} is claimed."),
    "call_cancelled": Phrase("Call {call} is canceled."),
    "call_escalated": Phrase("Call {call} went unanswered, and goes to the manager."),
    "call_done": Phrase("Call {call} is dealt with, and needs no ruling."),
    "call_ruled": Phrase("Call {call} is closed."),
    "adjustment_made": Phrase("Adjustment {adjustment} needs no approval."),
    "adjustment_approved": Phrase("Adjustment {adjustment} is approved."),
    "adjustment_declined": Phrase("Adjustment {adjustment} is declined."),
    "reconstruction": Phrase("The floor begins to enter this hand from video."),
    "jackpot_proposed": Phrase(
        "The shares of jackpot {jackpot} wait for a second person's approval."
    ),
    "jackpot_paid": Phrase("Jackpot {jackpot} is approved and paid."),
    "jackpot_declined": Phrase("Jackpot {jackpot} is declined."),
    "ruling": Phrase("Ruling {ruling} is recorded."),
}
"""This has the sentence for each kind of entry whose own fields fill it, with no more work."""


def describe(content: EntryContent, name_of: Callable[[int], str]) -> Phrase:
    """Return a sentence about the entry. It omits anything typed by staff; see `free_text`."""
    body = content.body
    match content.kind:
        case "call" if body["appeal_of"]:
            return Phrase("A player appeals ruling {ruling}.", ruling=body["appeal_of"])
        case "call":
            return _about_a_call(Phrase("The floor is called (call {call}): {reason}."), body)
        case "call_described":
            return _about_a_call(Phrase("Call {call} is about: {reason}."), body)
        case "call_handed_on" if to := body["claimed_by"]:
            return Phrase("Call {call} goes to {name}.", call=body["call"], name=name_of(to))
        case "call_handed_on":
            return Phrase("Call {call} goes to anybody.", call=body["call"])
        case "adjustment_proposed":
            return Phrase(
                "Adjustment {adjustment} waits for a manager: {amounts}.",
                adjustment=body["adjustment"],
                amounts=adjustments.in_words(body["amounts"]),
            )
        case "card_tried":
            return Phrase(
                "A request tried a card against the down cards, and failed: {answer}",
                answer=translating.recorded(body["answer"]),
            )
        case "jackpot_hit":
            return Phrase(
                "The hand hits the jackpot {fund} (jackpot {jackpot}).",
                fund=body["terms"]["name"],
                jackpot=body["jackpot"],
            )
    return Phrase(_SENTENCES[content.kind].template, **body)


def free_text(content: EntryContent) -> str:
    """Return the plea or reason that somebody typed into the entry, if it has one."""
    match content.kind:
        case "call":
            return translating.reason(content.body.get("plea", ""))
        case "call_cancelled":
            return translating.reason(content.body.get("why_cancelled", ""))
        case "adjustment_proposed" | "jackpot_declined":
            return translating.reason(content.body.get("reason", ""))
    return ""


def verdict(ruling: dict[str, Any]) -> Phrase | None:
    """Return what a ruling decided, or None if the narration of its command already says so."""
    if ruling["overturns"]:
        return Phrase("On appeal, the ruling is overturned.")
    if ruling["overturns"] is not None:
        return Phrase("On appeal, the ruling is upheld.")
    if ruling["command_entry"] is None or ruling["facts"]:
        return Phrase("{words}.", words=translating.recorded(ruling["title"]))
    return None


def warnings(ruling: dict[str, Any]) -> Iterator[Phrase]:
    """Yield a sentence for each thing about a ruling that an auditor should notice."""
    if ruling["discretion"]:
        yield Phrase("By the floor's discretion: the rules would have refused it.")
    if ruling["late"]:
        yield Phrase("Late: raised after the next hand began.")


def _about_a_call(sentence: Phrase, call: dict[str, Any]) -> Phrase:
    words = Phrase(sentence.template, call=call["call"], reason=REASONS[call.get("reason") or ""])
    return Phrase("{words} It is late.", words=words) if call.get("late") else words
