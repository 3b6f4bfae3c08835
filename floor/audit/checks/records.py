"""Whether the record itself can be trusted."""

from typing import Any

from dealing.findings import Finding
from floor.audit.evidence import Evidence
from tables.verifying import AlteredError, check_link_after, linked


def chain(evidence: Evidence) -> Finding:
    hand, first, through = evidence.hand, evidence.after + 1, evidence.through
    since = hand.entries.filter(number__gt=through, number__lte=hand.last_entry)
    later = list(since.values_list("number", flat=True)) if hand.last_entry > through else []
    try:
        for after, last in [(evidence.after, through), *((n - 1, n) for n in later)]:
            *_, (_, last_hash) = linked(hand.table_id, after, last)
            check_link_after(hand.table_id, last, last_hash)
    except AlteredError as error:
        return Finding("fail", f"The history was altered: {error}.", [error.entry])
    detail = f"Entries {first} to {through} match their hashes and follow one another."
    more = f" So do the hand's later ones: {len(later)}." if later else ""
    return Finding("pass", detail + more, [first, hand.last_entry])


def result(evidence: Evidence) -> Finding:
    log, play = evidence.log, evidence.replayed
    if play.refused:
        index, refusal = play.refused[0]
        detail = f"Entry {log.entries[index]} was accepted, but is refused on replay: {refusal}"
        return Finding("fail", detail, [log.entries[index] for index, _ in play.refused])
    ending = [log.ending_entry]
    if evidence.hand.result != log.result:
        return Finding("fail", "The stored result is not the one in the history.", ending)
    if keys := differing(log.result or {}, play.result()):
        return Finding("fail", f"Replay differs from the result in: {', '.join(keys)}.", ending)
    return Finding("pass", "Replaying the history gives the recorded result.", ending)


def never_ended(evidence: Evidence) -> Finding:
    detail = "The hand was left running. Play it out, finish it as a summary, or void it."
    return Finding("fail", detail, [evidence.hand.last_entry])


def differing(recorded: dict[str, Any], replayed: dict[str, Any]) -> list[str]:
    """The keys that differ. A later release may word a flag better, so its sentence is left out."""
    was, now = (
        {**keys, "flags": [(flag["index"], flag["code"]) for flag in keys.get("flags", ())]}
        for keys in (recorded, replayed)
    )
    return [key for key in was if was[key] != now.get(key)]
