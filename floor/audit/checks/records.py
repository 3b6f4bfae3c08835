"""Audit checks of the record itself: its hash chain, its replay, and whether the hand ended."""

from typing import Any

from dealing.findings import Finding, summary_winners
from dealing.phrases import Money, seats_named
from floor.audit.evidence import Evidence
from tables.history.verification import AlteredError, check_link_after, verified_entries
from tables.models import Hand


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
        return Finding("fail", f"The history was altered: {error}.", [error.entry])
    detail = f"Entries {first} to {through} match their hashes and follow one another."
    more = f" So do the hand's later ones: {len(later)}." if later else ""
    return Finding("pass", detail + more, [first, hand.last_entry])


def result(evidence: Evidence) -> Finding:
    """Check that replaying the hand's commands gives the recorded result."""
    log = evidence.log
    runner = evidence.replayed
    if runner.refused:
        index, refusal = runner.refused[0]
        detail = f"Entry {log.entries[index]} was accepted, but is refused on replay: {refusal}"
        return Finding("fail", detail, [log.entries[index] for index, _ in runner.refused])
    ending = [log.ending_entry]
    if evidence.hand.result != log.result:
        return Finding("fail", "The stored result is not the one in the history.", ending)
    if keys := differing_keys(log.result or {}, runner.result()):
        return Finding("fail", f"Replay differs from the result in: {', '.join(keys)}.", ending)
    return Finding("pass", "Replaying the history gives the recorded result.", ending)


def agrees_with_summary(evidence: Evidence) -> Finding:
    """Check a hand entered from video against the summary that its dealer recorded at the time."""
    summary = Hand.objects.get(pk=evidence.log.setup["reconstructs"])
    recorded = summary.result or {}
    from_video = evidence.log.result or {}
    entries = [evidence.log.ending_entry]
    if recorded.get("phase") != from_video["phase"]:
        return Finding("fail", f"Hand {summary.pk} did not end as this one does.", entries)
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
            faults.append(f"The summary dropped {Money(dropped)}, where {Money(due)} was due.")
    if winners and (wrong := sorted(set(named) - winners)):
        faults.append(f"The summary has {seats_named(*wrong)} winning.")
    if pots and amount is not None and amount != total:
        faults.append(f"The summary has a pot of {Money(amount)}, and the video {Money(total)}.")
    if faults:
        return Finding("fail", " ".join(faults), entries)
    if not ((named and winners) or (pots and amount is not None)):
        return Finding("not_applicable", f"Hand {summary.pk} has no winner or pot to compare.")
    return Finding("pass", f"It agrees with the summary, hand {summary.pk}.", entries)


def never_ended(evidence: Evidence) -> Finding:
    """Fail a hand that was left running."""
    detail = "The hand was left running. Play it out, finish it as a summary, or void it."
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
