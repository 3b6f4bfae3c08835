"""The sets of audit checks, each keyed by the code that is stored with its result.

A check returns a `Finding`, with the entries that support it. The checks here apply to every game,
and each game supplies its own checks of the play.
"""

from collections.abc import Callable
from functools import partial

from dealing.findings import Finding
from dealing.game import AnyGame
from dealing.phrases import Phrase
from floor.audit.checks import chips, conduct, corrections, records, scores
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
    "corrections": corrections.corrections,
    "credentials": conduct.credentials,
    "result": records.result,
    "chain": records.chain,
}


def for_ended_hand(game: AnyGame) -> dict[str, Check]:
    """Return the checks for an ended hand of this game, in the order that reports list them."""
    checks: dict[str, Check] = {
        code: partial(_game_check, code) for code in game.examination.checks
    }
    if game.keeps_score:
        checks["scores"] = scores.carried_over
    return checks | _COMMON_CHECKS


def _game_check(code: str, evidence: Evidence) -> Finding:
    """Run one of the game's own checks of the play.

    If only part of the play was recorded, the check can fail but cannot pass. A showdown that
    was read is enough to check the winner.
    """
    finding: Finding = getattr(evidence.examination, code)()
    if code == "winner" and evidence.case.entries("read_showdown"):
        return finding
    if (evidence.log.recording == "summary" or evidence.played_on) and finding.result != "fail":
        return Finding("not_verifiable", Phrase("The play was not recorded in full."))
    return finding
