"""Records a new call for the floor."""

from typing import Any

from dealing.fields import Unreadable
from floor.models import Call
from floor.records.saving import save_with_entry
from tables.history.writer import Writer
from tables.models import Hand
from tables.policy.permissions import check_holds_table
from tables.refusals import ONLY_ONE_HAND


def open_call(writer: Writer, *, reason: str | None, hand: int | None = None, **fields: Any) -> int:
    """Open a call, and return its id. Without `hand`, it is about the table's latest hand."""
    check_holds_table(writer.author, writer.state)
    if writer.state.reconstructs:
        raise ONLY_ONE_HAND()
    call = Call(
        table=writer.table, reason=reason or "", opened_by_id=writer.author.person, **fields
    )
    call.opened_at, call.seq = writer.at, writer.state.seq
    set_hand(writer, call, hand)
    return save_with_entry(writer, call)


def set_hand(writer: Writer, call: Call, hand: int | None) -> None:
    latest = writer.state.hand
    if hand is not None and not Hand.objects.filter(pk=hand, table=writer.table).exists():
        raise Unreadable("Is not a hand of this table", "hand")
    call.hand_id = hand or (latest.id if latest else None)
    # A call is late if it was opened after the next hand began, however long it then waited.
    later = Hand.objects.dealt().filter(table=writer.table, pk__gt=call.hand_id or 0)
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
