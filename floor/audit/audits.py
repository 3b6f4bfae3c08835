"""Audits follow a cursor for each table. They are safe to run twice, or to kill."""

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


def catch_up(table_id: int, most: int | None = None) -> bool:
    """Audit each hand that ended, or changed, beyond the table's cursor. False if more are left."""
    cursor, _ = AuditCursor.objects.get_or_create(table_id=table_id)
    ended = ended_hands().filter(table=table_id).select_related("table").order_by("last_entry")
    done = 0
    while hand := ended.filter(last_entry__gt=cursor.entry).first():
        if done == most:
            return False
        audit(hand, partial(_advance_cursor, hand))
        cursor.entry, done = hand.last_entry, done + 1
    return True


def audit_hands_left_running() -> None:
    """A hand with no entry for half an hour is an exception. Its end brings the full audit."""
    long_ago = timezone.now() - LEFT_RUNNING_AFTER
    running = Hand.objects.filter(
        status=Hand.RUNNING, started_at__lt=long_ago, table__reconstructs=None
    )
    for hand in running.exclude(Exists(_current_audits())).select_related("table"):
        with suppress(ValueError):  # an entry that cannot be read is worth the audit too
            if parse_entry(hand.entries.latest("number").text).at > long_ago:
                continue
        audit(hand, partial(_has_no_audit, hand))


@room_currency()
def audit(hand: Hand, is_due: Callable[[], bool]) -> None:
    """Run the checks. `is_due` is asked in the transaction that would store them."""
    evidence, game = Evidence(hand), GAMES[hand.game]
    is_running = hand.status == Hand.RUNNING
    due = checks.LEFT_RUNNING_CHECKS if is_running else checks.for_ended_hand(game)
    if hand.table.reconstructs:
        due = due | checks.RECONSTRUCTION_CHECKS
    found = [_run_check(code, check, evidence) for code, check in due.items()]
    if any(check["result"] == "fail" for check in found):
        status = Audit.Status.EXCEPTIONS
    else:
        status = Audit.Status.PARTIAL if hand.recording == "summary" else Audit.Status.CLEAN
    corrections = 0
    with suppress(LookupError, ValueError):  # a record that cannot be read has failed its checks
        corrections = len(evidence.corrections)

    @atomic_with_retry
    def write() -> None:
        advisory_lock(Lock.AUDITS, hand.table_id)
        if is_due():
            made = hand.audits.create(
                version=hand.audits.count() + 1,
                through_entry=hand.last_entry,
                engine=game.engine,
                status=status,
                checks=found,
                corrections=corrections,
                at=timezone.now(),
            )
            follow_ups.open_for(made)

    write()


def current_audit(hand: Hand) -> Audit | None:
    """None until the auditor has caught up with the hand's latest entry."""
    return hand.audits.filter(through_entry=hand.last_entry).order_by("version").last()


def current_audit_value(column: str) -> Subquery:
    """To annotate hands with."""
    return Subquery(_current_audits().order_by("-version").values(column)[:1])


def with_audit_status(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    pending = Value(Audit.Status.PENDING.value)
    return hands.annotate(audit=Coalesce(current_audit_value("status"), pending))


def ended_hands() -> QuerySet[Hand]:
    return Hand.objects.exclude(status=Hand.RUNNING)


def _current_audits() -> QuerySet[Audit]:
    return Audit.objects.filter(hand=OuterRef("pk"), through_entry=OuterRef("last_entry"))


def _advance_cursor(hand: Hand) -> bool:
    """False if another worker was here first."""
    behind = AuditCursor.objects.filter(table=hand.table_id, entry__lt=hand.last_entry)
    return bool(behind.update(entry=hand.last_entry))


def _has_no_audit(hand: Hand) -> bool:
    return current_audit(hand) is None


def _run_check(code: str, check: checks.Check, evidence: Evidence) -> dict[str, Any]:
    try:
        finding = check(evidence)
    except (InterfaceError, OperationalError):
        raise  # the database's trouble is not the hand's; the sweep will try again
    except Exception as error:
        log.exception("check %s crashed on %s", code, evidence.hand)
        finding = Finding("fail", f"The check could not be run: {type(error).__name__}.")
    entries = list(finding.evidence)
    return {"code": code, "result": finding.result, "detail": finding.detail, "entries": entries}
