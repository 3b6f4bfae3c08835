"""The audit check of scores carried between hands. It does not use the rules engine."""

from dealing.findings import Finding
from dealing.phrases import Phrase, in_english
from floor.audit.evidence import Evidence


def carried_over(evidence: Evidence) -> Finding:
    """Check that each player began with the score that the previous hand left them.

    A reset, or a score that a newcomer brought along, is listed but is not a failure.
    """
    log = evidence.log
    resets = evidence.commands_before("reset_scores")
    expected = _expected_scores(evidence, bool(resets))
    faults = []
    sentences = [Phrase("The scores were reset.")] if resets else []
    for entrant in log.setup["seats"]:
        seat = entrant["seat"]
        score = entrant["score"]
        due = expected.get(entrant["stay"])
        if due is None and score:
            sentences.append(
                Phrase(
                    "Seat {seat} was not in the hand before, and came with {score}.",
                    seat=seat,
                    score=score,
                )
            )
        elif due not in (None, score):
            faults.append(
                Phrase(
                    "Seat {seat} began with a score of {score}, and should have had {due}.",
                    seat=seat,
                    score=score,
                    due=due,
                )
            )
    entries = [
        *filter(None, [evidence.previous_ending]),
        *(content.number for content in resets),
        log.first_entry,
    ]
    if faults:
        return Finding("fail", in_english(*faults), entries)
    if count := sum(entrant["stay"] in expected for entrant in log.setup["seats"]):
        sentences.insert(
            0, Phrase("Scores carried rightly from the hand before: {count}.", count=count)
        )
    if not sentences:
        return Finding("not_applicable", Phrase("No score came from the hand before."))
    return Finding("pass", in_english(*sentences), entries)


def _expected_scores(evidence: Evidence, was_reset: bool) -> dict[str, int]:
    """Return the score that each player of the previous hand should begin with, keyed by stay."""
    previous = evidence.previous_log
    if previous is None or previous.setup["game"] != evidence.log.setup["game"]:
        return {}
    changes = [
        content
        for content in evidence.history
        if content.hand == previous.id and content.effect.standings
    ]
    outcome = previous.outcome() or {}
    latest = changes[-1].effect.standings if changes else None
    scores = outcome.get("rescored", outcome)["scores"]
    starts_again = was_reset or bool(latest and latest.champion)
    return {
        entrant["stay"]: 0 if starts_again else scores[str(entrant["seat"])]
        for entrant in previous.setup["seats"]
    }
