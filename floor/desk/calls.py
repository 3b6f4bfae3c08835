"""Describes, claims, hands on, escalates and cancels calls for the floor."""

from datetime import timedelta

from django.utils import timezone

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor import refusals
from floor.models import Call, Person, Role, Room
from floor.records.calls import set_hand
from floor.records.saving import save_with_entry
from tables.db import raw_sql
from tables.history.writer import Writer
from tables.policy.permissions import check_holds_table, check_may_rule
from tables.refusals import ForbiddenError


def describe(writer: Writer, call_id: int, *, reason: str | None, hand: int | None) -> int:
    """Set a call's reason or hand. If its floorperson dealt that hand, the call is reopened."""
    call = get_waiting(writer, call_id)
    check_holds_table(writer.author, writer.state)
    if call.appeal_of_id:
        raise ForbiddenError(Phrase("An appeal is about its ruling, and cannot be changed."))
    call.reason = reason or call.reason
    if hand is not None:
        set_hand(writer, call, hand)
    if (
        call.claimed_by
        and call.hand
        and call.hand.dealers.filter(person=call.claimed_by.pk).exists()
    ):
        call.status, call.claimed_by = Call.Status.OPEN, None
    return save_with_entry(writer, call, "described")


def claim(writer: Writer, call_id: int) -> int:
    """Assign an open call to the floorperson who is asking."""
    call = get_waiting(writer, call_id)
    if call.claimed_by:
        raise refusals.ALREADY_CLAIMED(name=call.claimed_by.name)
    _assign(writer, call, _person(writer))
    return save_with_entry(writer, call, "claimed")


def hand_on(writer: Writer, call_id: int, *, to: Person | None) -> int:
    """Give a call to another floorperson, or back to all. A manager may do so for anyone's call."""
    call = get_waiting(writer, call_id)
    if not (call.claimed_by and _person(writer).has_any_role([Role.MANAGER])):
        check_claimed(writer, call)
    if to is None:
        call.status, call.claimed_by = Call.Status.OPEN, None
    else:
        _assign(writer, call, to)
    return save_with_entry(writer, call, "handed_on")


def cancel(writer: Writer, call_id: int) -> int:
    call = get_waiting(writer, call_id)
    check_holds_table(writer.author, writer.state)
    if call.appeal_of_id and (sentence := appeal_objection(_person(writer), call)):
        raise ForbiddenError(sentence)
    call.status, call.closed_at = Call.Status.CANCELLED, writer.at
    return save_with_entry(writer, call, "cancelled")


def overdue() -> list[Call]:
    """Return the calls that have gone unclaimed for longer than the room allows."""
    since = timezone.now() - timedelta(seconds=Room.current().escalate_after)
    return list(
        Call.objects.filter(status=Call.Status.OPEN, escalated_at=None, opened_at__lte=since)
    )


def escalate(writer: Writer, call_id: int) -> None:
    """Mark a call as escalated, unless someone has claimed it since it was found overdue."""
    for call in Call.objects.filter(pk=call_id, status=Call.Status.OPEN, escalated_at=None):
        call.escalated_at = writer.at
        save_with_entry(writer, call, "escalated")


def latest_waiting(table_id: int) -> Call | None:
    """Return the table's latest call that is open or claimed, not counting appeals."""
    waiting = raw_sql.select(Call, ["id", "appeal_of_id"], table_id=table_id, status=Call.WAITING)
    for call_id, appeal_of in waiting:
        if appeal_of is None:
            return Call.objects.select_related("claimed_by").get(pk=call_id)
    return None


def get_waiting(writer: Writer, call_id: int) -> Call:
    """Read a call under its table's lock, and refuse if it is resolved or canceled."""
    call = Call.objects.get(pk=call_id, table=writer.table)
    if call.status == Call.Status.RESOLVED:
        raise refusals.ALREADY_RULED()
    if call.status == Call.Status.CANCELLED:
        raise refusals.CANCELLED()
    return call


def check_claimed(writer: Writer, call: Call) -> None:
    """Require the author to be the floorperson who claimed the call."""
    if call.claimed_by is None:
        raise refusals.NOT_CLAIMED()
    if call.claimed_by_id != writer.author.floor:
        raise ForbiddenError(refusals.ALREADY_CLAIMED(name=call.claimed_by.name).sentence)


def appeal_objection(person: Person, call: Call) -> Phrase | None:
    """Return why this person may not answer the call if it is an appeal, or else None."""
    if call.appeal_of and not person.has_any_role([Role.MANAGER]):
        return Phrase("Only a manager can answer or cancel an appeal.")
    if call.appeal_of and call.appeal_of.by_id == person.pk:
        return Phrase("An appeal goes to a manager who did not make the ruling.")
    return None


def _assign(writer: Writer, call: Call, person: Person) -> None:
    if not (person.is_active and person.has_any_role([Role.FLOOR])):
        raise Unreadable("Is not an active floorperson", "to")
    log = writer.log_of(call.hand_id) if call.hand_id else None
    check_may_rule(writer.author._replace(floor=person.pk), log)
    if sentence := appeal_objection(person, call):
        raise ForbiddenError(sentence)
    call.status, call.claimed_by = Call.Status.CLAIMED, person
    call.claimed_at = call.claimed_at or writer.at


def _person(writer: Writer) -> Person:
    return Person.objects.get(pk=writer.author.floor or writer.author.person or 0)
