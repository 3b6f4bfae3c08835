"""After the push, money moves only by an adjustment. A large one waits for a manager."""

from dealing.commands import HELD, Adjust
from dealing.fields import Text
from dealing.play import Play
from floor.desk import grounds, rulings
from floor.models import Adjustment, Person, Role, Room
from tables.authority import check_may_rule
from tables.writer import Writer


def propose(writer: Writer, hand_id: int, *, command: Adjust, by: Person) -> int:
    log = writer.log_of(hand_id)
    check_may_rule(writer.author, log)
    Play.through(log.record()).take(command)  # refused now, and not when a manager has come
    adjustment = Adjustment.objects.create(
        hand_id=hand_id,
        amounts=command.amounts,
        reason=command.reason or "",
        by=by,
        at=writer.at,
        late=log is not writer.present.hand,
    )
    # A held pot belongs to nobody yet, so its release takes from nobody.
    taken = -sum(min(0, amount) for account, amount in command.amounts.items() if account != HELD)
    if taken <= Room.current().approval_above or by.has_any([Role.MANAGER]):
        _apply(writer, adjustment)
    else:
        facts = {"amounts": command.amounts, "reason": adjustment.reason, "late": adjustment.late}
        writer.note("adjustment_proposed", {"adjustment": adjustment.pk, **facts}, hand_id)
    return adjustment.pk


def decide(writer: Writer, adjustment_id: int, *, approves: bool, by: Person) -> int:
    adjustment = Adjustment.objects.get(pk=adjustment_id)
    check_may_rule(writer.author, writer.log_of(adjustment.hand_id))
    if adjustment.status != Adjustment.Status.PENDING:
        raise grounds.ALREADY_DECIDED()
    kind = "adjustment_approved" if approves else "adjustment_declined"
    writer.note(kind, {"adjustment": adjustment.pk}, adjustment.hand_id)
    adjustment.decided_by, adjustment.status = by, Adjustment.Status.DECLINED
    if approves:
        _apply(writer, adjustment)
    adjustment.save()
    return adjustment.pk


def _apply(writer: Writer, adjustment: Adjustment) -> None:
    command = Adjust(adjustment.amounts, reason=Text(adjustment.reason))
    taken = writer.adjust(adjustment.hand_id, command)
    rulings.record(writer, hand=adjustment.hand_id, reason=adjustment.reason, taken=taken)
    adjustment.status = Adjustment.Status.APPLIED
    adjustment.save()
