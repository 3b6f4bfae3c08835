"""Whether the record itself can be trusted."""

from typing import Any

from dealing.findings import Finding
from dealing.phrases import Money
from floor.audit.evidence import Evidence
from tables.history.verification import AlteredError, check_link_after, verified_entries
from tables.models import Hand


def chain(evidence: Evidence) -> Finding:
    hand, first, through = evidence.hand, evidence.after + 1, evidence.through
    since = hand.entries.filter(number__gt=through, number__lte=hand.last_entry)
    later = list(since.values_list("number", flat=True)) if hand.last_entry > through else []
    try:
        for after, last in [(evidence.after, through), *((n - 1, n) for n in later)]:
            *_, (_, last_hash) = verified_entries(hand.table_id, after, last)
            check_link_after(hand.table_id, last, last_hash)
    except AlteredError as error:
        return Finding("fail", f"The history was altered: {error}.", [error.entry])
    detail = f"Entries {first} to {through} match their hashes and follow one another."
    more = f" So do the hand's later ones: {len(later)}." if later else ""
    return Finding("pass", detail + more, [first, hand.last_entry])


def result(evidence: Evidence) -> Finding:
    log, runner = evidence.log, evidence.replayed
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
    """A hand from video is held against what the dealer recorded at the time."""
    summary = Hand.objects.get(pk=evidence.log.setup["reconstructs"])
    said, seen, entries = (
        summary.result or {},
        evidence.log.result or {},
        [evidence.log.ending_entry],
    )
    if said.get("phase") != seen["phase"]:
        return Finding("fail", f"Hand {summary.pk} did not end as this one does.", entries)
    winner, pot, pots = said["summary"]["winner"], said["summary"]["pot"], seen.get("pots", [])
    winners = {int(seat) for one in pots for seat in one["won"]} | {seen.get("winner")} - {None}
    faults = (
        [f"The summary has seat {winner} winning."]
        if winners and winner not in (None, *winners)
        else []
    )
    if pots and pot not in (None, total := sum(one["amount"] for one in pots)):
        faults.append(f"The summary has a pot of {Money(pot)}, and the video {Money(total)}.")
    if faults:
        return Finding("fail", " ".join(faults), entries)
    if not ((winner and winners) or (pots and pot is not None)):
        return Finding("not_applicable", f"Hand {summary.pk} has no winner or pot to compare.")
    return Finding("pass", f"It agrees with the summary, hand {summary.pk}.", entries)


def never_ended(evidence: Evidence) -> Finding:
    detail = "The hand was left running. Play it out, finish it as a summary, or void it."
    return Finding("fail", detail, [evidence.hand.last_entry])


def differing_keys(recorded: dict[str, Any], replayed: dict[str, Any]) -> list[str]:
    """The keys that differ. A later release may word a flag better, so its sentence is left out."""
    was, now = (
        {**keys, "flags": [(flag["index"], flag["code"]) for flag in keys.get("flags", ())]}
        for keys in (recorded, replayed)
    )
    return [key for key in was if was[key] != now.get(key)]
