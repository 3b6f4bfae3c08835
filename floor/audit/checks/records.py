"""Audit checks of the record itself: its hash chain, its replay, and whether the hand ended."""

from typing import Any

from dealing.findings import Finding, summary_winners
from dealing.phrases import Money, Phrase, all_of, in_english, seats_named
from floor.audit.evidence import Evidence
from tables.history.verification import AlteredError, check_link_after, verified_entries
from tables.models import Hand

_RESULT_PARTS = {
    "phase": Phrase("how it ended"),
    "to_act": Phrase("the seat to act"),
    "live": Phrase("the live seats"),
    "net": Phrase("the wins and losses"),
    "house": Phrase("the collection"),
    "promo": Phrase("the promotional drop"),
    "reduced": Phrase("the modified drop"),
    "held": Phrase("the held pot"),
    "hands": Phrase("the hands shown"),
    "pots": Phrase("the pots"),
    "picked_up": Phrase("where the log began"),
    "stacks": Phrase("the stacks"),
    "summary": Phrase("the summary"),
    "flags": Phrase("the flagged entries"),
    "winner": Phrase("the winner"),
    "points": Phrase("the points"),
    "scores": Phrase("the scores"),
    "counts": Phrase("the cards in hand"),
}
_ANOTHER_PART = Phrase("another part")


def chain(evidence: Evidence) -> Finding:
    """Check that the entries covered by this audit match their hashes and link to each other."""
    hand = evidence.hand
    first = evidence.previous_ending + 1
    through = evidence.last_covered
    since = hand.entries.filter(number__gt=through, number__lte=hand.last_entry)
    later = list(since.values_list("number", flat=True)) if hand.last_entry > through else []
    try:
        for after, last in [(evidence.previous_ending, through), *((n - 1, n) for n in later)]:
            *_, (_, last_hash) = verified_entries(hand.table_id, after, last)
            check_link_after(hand.table_id, last, last_hash)
    except AlteredError as error:
        return Finding(
            "fail", Phrase("The history was altered: {why}.", why=error.sentence), [error.entry]
        )
    detail = Phrase(
        "Entries {first} to {through} match their hashes and follow one another.",
        first=first,
        through=through,
    )
    more = [Phrase("So do the hand's later ones: {count}.", count=len(later))] if later else []
    return Finding("pass", in_english(detail, *more), [first, hand.last_entry])


def result(evidence: Evidence) -> Finding:
    """Check that replaying the hand's commands gives the recorded result."""
    log = evidence.log
    runner = evidence.replayed
    if runner.refused:
        index, refusal = runner.refused[0]
        refused = Phrase(
            "Entry {entry} was accepted, but is refused on replay:", entry=log.entries[index]
        )
        detail = in_english(refused, refusal.sentence)
        return Finding("fail", detail, [log.entries[index] for index, _ in runner.refused])
    ending = [log.ending_entry]
    if evidence.hand.result != log.result:
        return Finding("fail", Phrase("The stored result is not the one in the history."), ending)
    if keys := differing_keys(log.result or {}, runner.result()):
        parts = all_of(*dict.fromkeys(_RESULT_PARTS.get(key, _ANOTHER_PART) for key in keys))
        return Finding(
            "fail", Phrase("Replay differs from the result in: {parts}.", parts=parts), ending
        )
    return Finding("pass", Phrase("Replaying the history gives the recorded result."), ending)


def agrees_with_summary(evidence: Evidence) -> Finding:
    """Check a hand entered from video against the summary that its dealer recorded at the time."""
    if evidence.hand.was_undone:
        return Finding("not_applicable", Phrase("It was undone, so there is nothing to compare."))
    summary = Hand.objects.get(pk=evidence.log.setup["reconstructs"])
    recorded = summary.result or {}
    from_video = evidence.log.result or {}
    entries = [evidence.log.ending_entry]
    if recorded.get("phase") != from_video["phase"]:
        return Finding(
            "fail",
            Phrase("Hand {number} did not end as this one does.", number=summary.number),
            entries,
        )
    named = summary_winners(recorded)
    amount = recorded["summary"]["pot"]
    pots = from_video.get("pots", [])
    winners = {int(seat) for pot in pots for seat in pot["won"]}
    if from_video.get("winner") is not None:
        winners.add(from_video["winner"])
    total = sum(pot["amount"] for pot in pots)
    faults = []
    if "pot_fee" in evidence.log.setup:  # a summary gives the pot as it was before the drop
        total += from_video["house"] + from_video.get("promo", 0)
        if (dropped := recorded["house"]) != (due := from_video["house"]):
            faults.append(
                Phrase(
                    "The summary dropped {dropped}, where {due} was due.",
                    dropped=Money(dropped),
                    due=Money(due),
                )
            )
    if winners and (wrong := sorted(set(named) - winners)):
        faults.append(Phrase("The summary has {seats} winning.", seats=seats_named(*wrong)))
    if pots and amount is not None and amount != total:
        faults.append(
            Phrase(
                "The summary has a pot of {amount}, and the video {total}.",
                amount=Money(amount),
                total=Money(total),
            )
        )
    if faults:
        return Finding("fail", in_english(*faults), entries)
    if not ((named and winners) or (pots and amount is not None)):
        return Finding(
            "not_applicable",
            Phrase("Hand {number} has no winner or pot to compare.", number=summary.number),
        )
    return Finding(
        "pass", Phrase("It agrees with the summary, hand {number}.", number=summary.number), entries
    )


def never_ended(evidence: Evidence) -> Finding:
    """Fail a hand that was left running."""
    detail = Phrase("The hand was left running. Play it out, finish it as a summary, or void it.")
    return Finding("fail", detail, [evidence.hand.last_entry])


def differing_keys(recorded: dict[str, Any], replayed: dict[str, Any]) -> list[str]:
    """Return the keys whose values differ between a recorded result and a replayed one.

    Flags are compared without their text, because a later release may reword them.
    """
    old, new = (
        {**outcome, "flags": [(flag["index"], flag["code"]) for flag in outcome.get("flags", ())]}
        for outcome in (recorded, replayed)
    )
    return [key for key in old if old[key] != new.get(key)]
