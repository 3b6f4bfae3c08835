"""The parts of a hand's report that come from its audit: the verdict and the sheet of checks."""

from datetime import datetime
from typing import Any

from django.utils.translation import get_language

from dealing.phrases import Phrase, Words, all_of
from floor import translating
from floor.audit.check_names import check_name
from floor.models import Audit
from floor.reports.document import Column, Sheet, StyledText, Verdict, plain_text
from tables.models import Hand

_VERDICTS = {
    "clean": Verdict(
        Phrase("Clean"), Phrase("The hand was recorded in full, and no check failed."), "good"
    ),
    "entered": Verdict(
        Phrase("Clean"), Phrase("The hand was entered in full, and no check failed."), "good"
    ),
    "partial": Verdict(
        Phrase("Partial"), Phrase("No check failed, but the play was not recorded in full."), "warn"
    ),
    "undone": Verdict(
        Phrase("Undone"), Phrase("It was recorded by mistake, and counts as never dealt."), "muted"
    ),
    "pending": Verdict(
        Phrase("Audit pending"), Phrase("The hand has ended, and its audit has not run."), "muted"
    ),
    "running": Verdict(
        Phrase("Hand still running"), Phrase("Down cards stay hidden until it ends."), "muted"
    ),
}
_RESULTS = {
    "pass": StyledText(Phrase("Pass"), "good", bold=True),
    "fail": StyledText(Phrase("Fail"), "bad", bold=True),
    "not_verifiable": StyledText(Phrase("Not verifiable"), "warn", bold=True),
    "not_applicable": StyledText(Phrase("Not applicable"), "muted", bold=True),
}
_MAX_DETAIL_LENGTH = 1500
_RANGE_CHECKS = ("chain", "credentials")
"""These checks cite the two ends of a range of entries, not individual entries."""


def hand_verdict(hand: Hand, audit: Audit | None) -> Verdict:
    """Return the verdict of the hand's current audit, which says so if the hand is from video."""
    verdict = _verdict(hand, audit)
    if not hand.table.reconstructs:
        return verdict
    word = Phrase("Reconstructed: {verdict}", verdict=plain_text(verdict.word).lower())
    note = Phrase(
        "It was entered afterward, from video. Its money and scores are those of its summary."
    )
    return _with_sentence(verdict._replace(word=word), note)


def checks_sheet(audit: Audit, made_at: datetime) -> Sheet:
    rows = [
        [
            check_name(check["code"]),
            _RESULTS[check["result"]],
            _detail(check),
            _cited_entries(check),
        ]
        for check in audit.checks
    ]
    columns = [
        # The catalog gives "Check" to the poker action, and programs read the English heading.
        Column("Check" if get_language() == "en" else Phrase("Audit check"), 1.45),
        Column(Phrase("Result"), 1.4),
        Column(Phrase("Finding"), 6.95),
        Column(Phrase("Entries"), 1.4),
    ]
    title = Phrase(
        "Checks, version {version} of {time}", version=audit.version, time=plain_text(made_at)
    )
    return Sheet(title, columns, rows)


def _verdict(hand: Hand, audit: Audit | None) -> Verdict:
    if audit is None:
        return _VERDICTS["running" if hand.status == Hand.RUNNING else "pending"]
    statuses = {follow_up.status for follow_up in hand.follow_ups.all()}
    state = (
        Phrase("is signed off") if statuses == {"signed_off"} else Phrase("has not been signed off")
    )
    if failed := _checks_that(audit, "fail"):
        meaning = Phrase(
            "Failed checks: {checks}. The follow-up {state}.", checks=all_of(*failed), state=state
        )
        return Verdict(Phrase("Exceptions"), meaning, "bad")
    is_clean = audit.status == Audit.Status.CLEAN
    kind = "entered" if is_clean and hand.table.reconstructs else audit.status
    verdict = _VERDICTS["undone" if hand.was_undone else kind]
    if statuses:
        earlier = Phrase(
            "An earlier version had an exception, whose follow-up {state}.", state=state
        )
        verdict = _with_sentence(verdict._replace(tone="warn"), earlier)
    if is_clean and (unknown := _checks_that(audit, "not_verifiable")):
        return _with_sentence(verdict, Phrase("Not verifiable: {checks}.", checks=all_of(*unknown)))
    return verdict


def _checks_that(audit: Audit, result: str) -> list[Words]:
    return [check_name(check["code"]) for check in audit.checks if check["result"] == result]


def _with_sentence(verdict: Verdict, sentence: Phrase) -> Verdict:
    return verdict._replace(meaning=Phrase("{words} {next}", words=verdict.meaning, next=sentence))


def _detail(check: dict[str, Any]) -> Words:
    detail = translating.recorded(check["detail"])
    if len(detail) <= _MAX_DETAIL_LENGTH:
        return detail
    return Phrase("{words}… The rest is among the entries.", words=detail[:_MAX_DETAIL_LENGTH])


def _cited_entries(check: dict[str, Any]) -> Words:
    entries = sorted(set(check["entries"]))
    if len(entries) < (2 if check["code"] in _RANGE_CHECKS else 3):
        return ", ".join(map(str, entries))
    return Phrase("{first} to {last}", first=entries[0], last=entries[-1])
