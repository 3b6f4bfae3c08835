"""Running and storing hand audits.

Each table has a cursor that moves in the same transaction that stores an audit, so the work is safe
to run twice or to kill.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from dealing.findings import Finding
from dealing.games import GAMES
from dealing.phrases import Phrase
from floor.audit import checks, follow_ups
from floor.audit.evidence import Evidence
from floor.models import Audit, AuditCursor
from floor.room.currency import room_currency
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import parse_entry
from tables.models import Hand

log = logging.getLogger(__name__)

LEFT_RUNNING_AFTER = timedelta(minutes=30)


def catch_up(table_id: int, limit: int | None = None) -> bool:
    """Audit the hands that ended or changed after the table's cursor, up to `limit` of them.

    Return whether the table is fully caught up.
    """
    cursor, _ = AuditCursor.objects.get_or_create(table_id=table_id)
    ended = ended_hands().filter(table=table_id).select_related("table").order_by("last_entry")
    audited = 0
    while hand := ended.filter(last_entry__gt=cursor.entry).first():
        if audited == limit:
            return False
        audit(hand, partial(_advance_cursor, hand))
        cursor.entry = hand.last_entry
        audited += 1
    return True


def audit_hands_left_running() -> None:
    """Open an audit exception for each running hand that has had no entry for half an hour.

    Such a hand gets its full audit when it ends.
    """
    cutoff = timezone.now() - LEFT_RUNNING_AFTER
    running = Hand.objects.filter(
        status=Hand.RUNNING, started_at__lt=cutoff, table__reconstructs=None
    )
    for hand in running.exclude(Exists(_current_audits())).select_related("table"):
        # If the last entry cannot be parsed, the hand needs the audit too.
        with suppress(ValueError):
            if parse_entry(hand.entries.latest("number").text).at > cutoff:
                continue
        audit(hand, partial(_has_no_audit, hand))


@room_currency()
def audit(hand: Hand, should_store: Callable[[], bool]) -> None:
    """Run a hand's checks, store them as a new audit version, and open a follow-up for failures.

    `should_store` is called inside the storing transaction. It returns false if another worker has
    already done the work.
    """
    evidence = Evidence(hand)
    game = GAMES[hand.game]
    is_running = hand.status == Hand.RUNNING
    to_run = checks.LEFT_RUNNING_CHECKS if is_running else checks.for_ended_hand(game)
    if hand.table.reconstructs:
        to_run = to_run | checks.RECONSTRUCTION_CHECKS
    results = [_run_check(code, check, evidence) for code, check in to_run.items()]
    if any(check["result"] == "fail" for check in results):
        status = Audit.Status.EXCEPTIONS
    else:
        is_partial = hand.recording in ("summary", "picked_up")
        status = Audit.Status.PARTIAL if is_partial else Audit.Status.CLEAN
    corrections = 0
    # An unreadable record has already failed its checks.
    with suppress(LookupError, ValueError):
        corrections = len(evidence.corrections)

    @atomic_with_retry
    def write() -> None:
        advisory_lock(Lock.AUDITS, hand.table_id)
        if should_store():
            stored = hand.audits.create(
                version=hand.audits.count() + 1,
                through_entry=hand.last_entry,
                engine=game.engine,
                status=status,
                checks=results,
                corrections=corrections,
                at=timezone.now(),
            )
            follow_ups.open_for(stored)

    write()


def current_audit(hand: Hand) -> Audit | None:
    """Return the audit that covers the hand's latest entry, or None if it has not run yet."""
    return hand.audits.filter(through_entry=hand.last_entry).order_by("version").last()


def current_audit_value(column: str) -> Subquery:
    """Return a subquery for one column of a hand's current audit, for use in `annotate()`."""
    return Subquery(_current_audits().order_by("-version").values(column)[:1])


def with_audit_status(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    """Annotate each hand with `audit`, the status of its current audit or "pending"."""
    pending = Value(Audit.Status.PENDING.value)
    return hands.annotate(audit=Coalesce(current_audit_value("status"), pending))


def ended_hands() -> QuerySet[Hand]:
    return Hand.objects.exclude(status=Hand.RUNNING)


def _current_audits() -> QuerySet[Audit]:
    return Audit.objects.filter(hand=OuterRef("pk"), through_entry=OuterRef("last_entry"))


def _advance_cursor(hand: Hand) -> bool:
    """Move the table's cursor past the hand. Return false if another worker already has."""
    behind = AuditCursor.objects.filter(table=hand.table_id, entry__lt=hand.last_entry)
    return bool(behind.update(entry=hand.last_entry))


def _has_no_audit(hand: Hand) -> bool:
    return current_audit(hand) is None


def _run_check(code: str, check: checks.Check, evidence: Evidence) -> dict[str, Any]:
    """Run one check and return its result as JSON. A check that crashes counts as failed."""
    try:
        finding = check(evidence)
    except (InterfaceError, OperationalError):
        # A database outage says nothing about the hand. The next sweep tries again.
        raise
    except Exception as error:
        log.exception("check %s crashed on %s", code, evidence.hand)
        finding = Finding(
            "fail", Phrase("The check could not be run: {name}.", name=type(error).__name__)
        )
    entries = list(finding.evidence)
    return {
        "code": code,
        "result": finding.result,
        "detail": str(finding.detail),
        "entries": entries,
    }
