"""The types and builders of the API's answers about calls, rulings and adjustments."""

from datetime import datetime
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from floor.models import Adjustment, Call, Person, Ruling


class Who(Struct):
    username: str
    name: str


class RulingView(Struct):
    """`overturns` is set on the decision of an appeal, and `appeal` on a ruling that had one."""

    id: int
    table: int
    table_name: str
    hand: int | None
    call: int | None
    by: Who
    at: datetime
    action: str
    label: str
    reason: str
    rule: str
    rule_version: int
    rule_text: str
    facts: list[str]
    discretion: bool
    late: bool
    overturns: bool | None
    appeal: Literal["waiting", "upheld", "overturned"] | None


class CallView(Struct):
    """`entry` and `seq` mark its place in the table's history.

    For the floor, one call has more: `options`, the rulings that the rules leave open to them;
    `discretion`, those that the rules would refuse; and the room's `precedents`. An option's
    `command` can be sent as it is, once its `asks` are answered. With no cards recorded,
    `guide` asks for the facts, and its answers lead to options.
    """

    id: int
    status: Literal["open", "claimed", "resolved", "cancelled"]
    table: int
    table_name: str
    hand: int | None
    entry: int
    seq: int
    reason: str | None
    late: bool
    opened_by: Who | None
    opened_at: datetime
    claimed_by: Who | None
    claimed_at: datetime | None
    escalated_at: datetime | None
    closed_at: datetime | None
    appeal_of: RulingView | None
    plea: str | None
    ruling: RulingView | None
    options: list[dict[str, Any]] | UnsetType = UNSET
    discretion: list[dict[str, Any]] | UnsetType = UNSET
    precedents: list[RulingView] | UnsetType = UNSET
    guide: dict[str, Any] | UnsetType | None = UNSET
    barred: Any = UNSET


class AdjustmentView(Struct):
    id: int
    hand: int
    table: int
    amounts: dict[str, int]
    reason: str
    status: Literal["pending", "applied", "declined"]
    late: bool
    by: Who
    at: datetime
    decided_by: Who | None


def who(person: Person | None) -> Any:
    return person and Who(person.username, person.name)


def ruling_view(ruling: Ruling) -> RulingView:
    appeal: Any = None
    for call in ruling.appeals.exclude(status=Call.Status.CANCELLED):
        decision = getattr(call, "ruling", None)
        appeal = ("overturned" if decision.overturns else "upheld") if decision else "waiting"
    return RulingView(
        id=ruling.pk,
        table=ruling.table_id,
        table_name=ruling.table.name,
        hand=ruling.hand_id,
        call=ruling.call_id,
        by=who(ruling.by),
        at=ruling.at,
        action=ruling.action,
        label=ruling.label,
        reason=ruling.reason,
        rule=ruling.rule,
        rule_version=ruling.rule_version,
        rule_text=ruling.rule_text,
        facts=ruling.facts,
        discretion=ruling.discretion,
        late=ruling.late,
        overturns=ruling.overturns,
        appeal=appeal,
    )


def call_view(call: Call) -> CallView:
    status: Any = call.status
    ruling = getattr(call, "ruling", None)
    return CallView(
        id=call.pk,
        status=status,
        table=call.table_id,
        table_name=call.table.name,
        hand=call.hand_id,
        entry=call.entry,
        seq=call.seq,
        reason=call.reason or None,
        late=call.late,
        opened_by=who(call.opened_by),
        opened_at=call.opened_at,
        claimed_by=who(call.claimed_by),
        claimed_at=call.claimed_at,
        escalated_at=call.escalated_at,
        closed_at=call.closed_at,
        appeal_of=ruling_view(call.appeal_of) if call.appeal_of else None,
        plea=call.plea or None,
        ruling=ruling and ruling_view(ruling),
    )


def adjustment_view(adjustment: Adjustment) -> AdjustmentView:
    status: Any = adjustment.status
    return AdjustmentView(
        id=adjustment.pk,
        hand=adjustment.hand_id,
        table=adjustment.hand.table_id,
        amounts=adjustment.amounts,
        reason=adjustment.reason,
        status=status,
        late=adjustment.late,
        by=who(adjustment.by),
        at=adjustment.at,
        decided_by=who(adjustment.decided_by),
    )
