"""Moves money in a hand that has ended. A large adjustment waits for a manager's approval."""

from typing import Any

from dealing.commands import HELD, Adjust
from dealing.fields import Text, Unreadable
from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase
from floor import refusals
from floor.accounts import staff
from floor.desk import calls
from floor.models import Adjustment, Call, Person, Role, Room, Ruling
from floor.records import exceptions
from floor.records.rulings import record_ruling
from floor.records.saving import save_with_entry
from tables.history.writer import Writer
from tables.policy.permissions import check_may_rule


def propose(writer: Writer, hand_id: int, *, command: Adjust, by: Person, **about: Any) -> int:
    """Record an adjustment, apply it unless it needs approval, and return its id.

    `about` may give the `call` that it settles, or the adjustment that it `reverses`.
    """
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
        **about,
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
    save_with_entry(writer, adjustment, "proposed")
    exceptions.unassign(writer, hand_id, by)
    return adjustment.pk


def settle_call(writer: Writer, hand_id: int, *, call_id: int, command: Adjust, by: Person) -> int:
    """Propose an adjustment, and resolve the call that asked for it."""
    if not Call.objects.filter(pk=call_id, hand=hand_id).exists():
        raise Unreadable(Phrase("Is not a call about this hand"), "call")
    call = calls.take(writer, call_id)
    adjustment_id = propose(writer, hand_id, command=command, by=by, call=call)
    calls.close(writer, call, "ruled")
    return adjustment_id


def reverse(writer: Writer, adjustment_id: int, *, reason: str, by: Person) -> int:
    """Propose the adjustment that moves the same money back, and return its id."""
    earlier = Adjustment.objects.get(pk=adjustment_id)
    if not is_reversible(earlier):
        raise refusals.NOT_REVERSIBLE()
    amounts = {account: -amount for account, amount in earlier.amounts.items()}
    command = Adjust(amounts, reason=Text(reason))
    return propose(writer, earlier.hand_id, command=command, by=by, reverses=earlier)


def is_reversible(adjustment: Adjustment) -> bool:
    """Return whether an adjustment stands. A pot that was released cannot be held again."""
    is_reversed = adjustment.reversals.exclude(status=Adjustment.Status.DECLINED).exists()
    is_applied = adjustment.status == Adjustment.Status.APPLIED
    return is_applied and not is_reversed and HELD not in adjustment.amounts


def was_overturned(adjustment: Adjustment) -> bool:
    """Return whether an appeal overturned the adjustment, whose command follows its last entry."""
    its_ruling = Ruling.objects.filter(
        hand=adjustment.hand, command_entry=adjustment.last_entry + 1
    )
    return its_ruling.filter(appeals__ruling__overturns=True).exists()


def decide(writer: Writer, adjustment_id: int, *, approves: bool, by: Person) -> int:
    """Approve and apply a pending adjustment, or decline it."""
    adjustment = Adjustment.objects.get(pk=adjustment_id)
    log = writer.log_of(adjustment.hand_id)
    # If every manager dealt the hand, one of them must still be able to turn the request down.
    if approves or staff.has_a_manager(other_than=log.dealers):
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
        call=adjustment.call,
        late=adjustment.late,
    )
    return adjustment.pk
