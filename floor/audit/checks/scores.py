"""Whether the table carried each score from the hand before. No engine is asked."""

from dealing.findings import Finding
from floor.audit.evidence import Evidence


def carried_over(evidence: Evidence) -> Finding:
    """A score that was brought to the table, or reset, is listed and is no failure."""
    log, resets = evidence.log, evidence.commands_before("reset_scores")
    left_with = _expected_scores(evidence, bool(resets))
    faults, told = [], ["The scores were reset."] if resets else []
    for entrant in log.setup["seats"]:
        seat, score, due = entrant["seat"], entrant["score"], left_with.get(entrant["stay"])
        if due is None and score:
            told.append(f"Seat {seat} was not in the hand before, and came with {score}.")
        elif due not in (None, score):
            faults.append(f"Seat {seat} began with a score of {score}, and should have had {due}.")
    entries = [*filter(None, [evidence.after]), *(c.number for c in resets), log.first_entry]
    if faults:
        return Finding("fail", " ".join(faults), entries)
    if count := sum(entrant["stay"] in left_with for entrant in log.setup["seats"]):
        told.insert(0, f"Scores carried rightly from the hand before: {count}.")
    if not told:
        return Finding("not_applicable", "No score came from the hand before.")
    return Finding("pass", " ".join(told), entries)


def _expected_scores(evidence: Evidence, was_reset: bool) -> dict[str, int]:
    """By stay."""
    before = evidence.before
    if before is None or before.setup["game"] != evidence.log.setup["game"]:
        return {}
    changes = [c for c in evidence.history if c.hand == before.id and c.effect.standings]
    outcome, latest = before.outcome() or {}, changes[-1].effect.standings if changes else None
    scores = outcome.get("rescored", outcome)["scores"]
    starts_again = was_reset or bool(latest and latest.champion)
    return {
        one["stay"]: 0 if starts_again else scores[str(one["seat"])]
        for one in before.setup["seats"]
    }
