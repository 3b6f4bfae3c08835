"""Moves money in a hand that has ended. A large adjustment waits for a manager's approval."""

from dealing.commands import Adjust
from dealing.fields import Text
from dealing.hand_runner import HandRunner
from floor import refusals
from floor.models import Adjustment, Person, Role, Room
from floor.records.rulings import record_ruling
from floor.records.saving import save_with_entry
from tables.history.writer import Writer
from tables.policy.permissions import check_may_rule


def propose(writer: Writer, hand_id: int, *, command: Adjust, by: Person) -> int:
    """Record an adjustment, apply it unless it needs approval, and return its id."""
    log = writer.log_of(hand_id)
    check_may_rule(writer.author, log)
    # A trial run, so that a bad adjustment is refused at once and not when a manager approves it.
    HandRunner.from_record(log.record()).apply(command)
    adjustment = Adjustment(
        hand_id=hand_id,
        amounts=command.amounts,
        reason=command.reason or "",
        by=by,
        at=writer.at,
        ending_entry=log.ending_entry,
        late=log is not writer.state.hand,
    )
    # The limit is for the whole hand, so that a large sum cannot pass in small parts.
    so_far = Adjustment.objects.filter(
        hand=hand_id, status=Adjustment.Status.APPLIED, decided_by=None
    )
    moved = sum(max(0, cents) for one in (*so_far, adjustment) for cents in one.amounts.values())
    if by.has_any_role([Role.MANAGER]):
        adjustment.decided_by = by
    if adjustment.decided_by or moved <= Room.current().approval_above:
        return _apply(writer, adjustment, "made")
    return save_with_entry(writer, adjustment, "proposed")


def decide(writer: Writer, adjustment_id: int, *, approves: bool, by: Person) -> int:
    """Approve and apply a pending adjustment, or decline it."""
    adjustment = Adjustment.objects.get(pk=adjustment_id)
    log = writer.log_of(adjustment.hand_id)
    check_may_rule(writer.author, log)
    if adjustment.status != Adjustment.Status.PENDING:
        raise refusals.ALREADY_DECIDED()
    if approves and log.ending_entry != adjustment.ending_entry:
        raise refusals.HAND_REOPENED()
    adjustment.decided_by = by
    if approves:
        return _apply(writer, adjustment, "approved")
    adjustment.status = Adjustment.Status.DECLINED
    return save_with_entry(writer, adjustment, "declined")


def _apply(writer: Writer, adjustment: Adjustment, event: str) -> int:
    adjustment.status = Adjustment.Status.APPLIED
    save_with_entry(writer, adjustment, event)
    command = Adjust(adjustment.amounts, reason=Text(adjustment.reason))
    applied = writer.adjust(adjustment.hand_id, command)
    record_ruling(
        writer,
        hand=adjustment.hand_id,
        reason=adjustment.reason,
        applied=applied,
        late=adjustment.late,
    )
    return adjustment.pk
