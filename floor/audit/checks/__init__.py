"""The checks. Each says what it found and which entries show it. A game brings those of play."""

from collections.abc import Callable
from functools import partial

from dealing.findings import Finding
from dealing.game import AnyGame
from floor.audit.checks import chips, conduct, records, scores
from floor.audit.evidence import Evidence

Check = Callable[[Evidence], Finding]

LEFT_RUNNING_CHECKS: dict[str, Check] = {"ended": records.never_ended, "chain": records.chain}
RECONSTRUCTION_CHECKS: dict[str, Check] = {"summary": records.agrees_with_summary}
_COMMON_CHECKS: dict[str, Check] = {
    "money": chips.money,
    "collection": chips.collection,
    "stacks": chips.stacks,
    "button": conduct.button,
    "rulings": conduct.rulings,
    "corrections": conduct.corrections,
    "credentials": conduct.credentials,
    "result": records.result,
    "chain": records.chain,
}


def for_ended_hand(game: AnyGame) -> dict[str, Check]:
    of_play: dict[str, Check] = {
        code: partial(_game_check, code) for code in game.examination.checks
    }
    return of_play | ({"scores": scores.carried_over} if game.keeps_score else {}) | _COMMON_CHECKS


def _game_check(code: str, evidence: Evidence) -> Finding:
    """A fault in part of a hand is still a fault, but finding none there proves nothing."""
    finding: Finding = getattr(evidence.examination, code)()
    if evidence.log.recording == "summary" and finding.result != "fail":
        return Finding("not_verifiable", "The play was not recorded in full.")
    return finding
