"""Audits follow a cursor for each table. They are safe to run twice, or to kill."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from dealing.games import GAMES
from floor.audit.checks import CHECKS, Finding
from floor.audit.evidence import Evidence
from floor.models import Audit, AuditCursor
from tables.models import Hand, Table
from tables.transactions import atomically

log = logging.getLogger(__name__)


def catch_up(table_id: int) -> None:
    """Audit each hand that ended, or changed, beyond the table's cursor."""
    cursor, _ = AuditCursor.objects.get_or_create(table_id=table_id)
    ended = _ended_hands().filter(table=table_id).select_related("table").order_by("last_entry")
    while hand := ended.filter(last_entry__gt=cursor.entry).first():
        _audit(hand)
        cursor.entry = hand.last_entry


def tables_behind() -> list[int]:
    cursors = Table.objects.annotate(audited=Coalesce(F("auditcursor__entry"), 0))
    due = _ended_hands().filter(table=OuterRef("pk"), last_entry__gt=OuterRef("audited"))
    return list(cursors.filter(Exists(due)).values_list("pk", flat=True))


def current_audit(hand: Hand) -> Audit | None:
    """None while the hand runs, and until the auditor has caught up with its latest entry."""
    return hand.audits.filter(through_entry=hand.last_entry).order_by("version").last()


def with_audit_status(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    current = Audit.objects.filter(hand=OuterRef("pk"), through_entry=OuterRef("last_entry"))
    status = Subquery(current.order_by("-version").values("status")[:1])
    return hands.annotate(audit=Coalesce(status, Value(Audit.Status.PENDING.value)))


def _ended_hands() -> QuerySet[Hand]:
    return Hand.objects.exclude(status=Hand.RUNNING)


def _audit(hand: Hand) -> None:
    evidence = Evidence(hand)
    checks = [_run(check, evidence) for check in CHECKS]
    if any(check["result"] == "fail" for check in checks):
        status = Audit.Status.EXCEPTIONS
    else:
        status = Audit.Status.PARTIAL if hand.recording == "summary" else Audit.Status.CLEAN

    def write() -> None:
        behind = AuditCursor.objects.filter(table=hand.table_id, entry__lt=hand.last_entry)
        if behind.update(entry=hand.last_entry):  # else another worker was here first
            hand.audits.create(
                version=hand.audits.count() + 1,
                through_entry=hand.last_entry,
                engine=GAMES[hand.table.game].engine,
                status=status,
                checks=checks,
                at=timezone.now(),
            )

    atomically(write)


def _run(check: Callable[[Evidence], Finding], evidence: Evidence) -> dict[str, Any]:
    try:
        finding = check(evidence)
    except (InterfaceError, OperationalError):
        raise  # the database's trouble is not the hand's; the sweep will try again
    except Exception as error:
        log.exception("check %s crashed on %s", check.__name__, evidence.hand)
        finding = Finding("fail", f"The check could not be run: {type(error).__name__}.")
    return {"code": check.__name__, **finding._asdict(), "entries": list(finding.entries)}
