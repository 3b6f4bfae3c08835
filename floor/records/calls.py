"""Records a new call for the floor."""

from datetime import datetime
from typing import Any

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor.models import Call
from floor.records.saving import save_with_entry
from tables.history.writer import Writer
from tables.models import Hand, Table
from tables.policy.permissions import check_holds_table
from tables.refusals import ONLY_ONE_HAND


def open_call(writer: Writer, *, reason: str | None, hand: int | None = None, **fields: Any) -> int:
    """Open a call, and return its id. Without `hand`, it is about the table's latest hand."""
    check_holds_table(writer.author, writer.state)
    latest = writer.state.hand
    about = latest.id if latest and hand is None else hand
    call = unsaved_call(writer.table, reason or "", about, writer.at, **fields)
    call.opened_by_id, call.seq = writer.author.person, writer.state.seq
    return save_with_entry(writer, call)


def unsaved_call(table: Table, reason: str, hand: int | None, at: datetime, **fields: Any) -> Call:
    """Return the call that would be made now. The floor also rules on a hand as if on one."""
    if table.reconstructs:
        raise ONLY_ONE_HAND()
    call = Call(table=table, reason=reason, opened_at=at, **fields)
    if hand is not None:
        set_hand(call, hand)
    return call


def set_hand(call: Call, hand: int) -> None:
    if not call.table.hands.filter(pk=hand).exists():
        raise Unreadable(Phrase("Is not a hand of this table"), "hand")
    call.hand_id = hand
    # A call is late if it was opened after the next hand began, however long it then waited.
    later = Hand.objects.dealt().filter(table=call.table, pk__gt=hand)
    call.late = later.filter(started_at__lte=call.opened_at).exists()


def move_to_picked_up_hand(writer: Writer) -> None:
    """Move the waiting calls to a hand that this request has begun from the table as it lies.

    The trouble was in that hand, but it had no record when the floor was called.
    """
    hand = writer.state.hand
    if not (hand and hand.first_entry > writer.table.last_entry and hand.was_picked_up):
        return
    waiting = Call.objects.filter(table=writer.table, status__in=Call.WAITING, appeal_of=None)
    previous = writer.table.hands.exclude(pk=hand.id).order_by("-number").first()
    for call in waiting.filter(hand=previous, late=False).exclude(reason="jackpot"):
        call.hand_id = hand.id
        save_with_entry(writer, call, "described")
