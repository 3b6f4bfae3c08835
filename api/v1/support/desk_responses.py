"""The types and builders of the API's answers about calls, rulings and adjustments."""

from datetime import datetime
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from floor import rule_book, translating
from floor.desk import adjustments, routing
from floor.desk.options import Desk
from floor.models import Adjustment, Call, Person, Ruling

CallKind = Literal["ruling", "chips", "food", "seat_open", "security"]


class Who(Struct):
    username: str
    name: str


class RulingView(Struct):
    """`overturns` is set on the decision of an appeal, and `appeal` on a ruling that had one.

    The record is in English. `translated` has its `reason`, `rule_text` and `facts` for the reader.
    """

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
    translated: dict[str, Any]


class NumberedHand(Struct):
    id: int
    number: int


class DeskView(Struct, kw_only=True):
    """What the floor can rule.

    `options` are the rulings that the rules leave open, the most likely first; `discretion`, those
    that the rules would refuse; and `precedents`, the room's own. An option's `command` can be sent
    as it is, once its `asks` are answered. With no cards recorded, `guide` asks for the facts, and
    its answers lead to options. `earlier` and `later` are the hands before and after.
    `colleagues` are the floorpersons on duty to whom the call could be handed.
    """

    options: list[dict[str, Any]] | UnsetType = UNSET
    discretion: list[dict[str, Any]] | UnsetType = UNSET
    precedents: list[RulingView] | UnsetType = UNSET
    guide: dict[str, Any] | UnsetType | None = UNSET
    barred: Any = UNSET
    earlier: NumberedHand | UnsetType | None = UNSET
    later: NumberedHand | UnsetType | None = UNSET
    colleagues: list[Who] | UnsetType = UNSET


class CallView(DeskView):
    """`entry` and `seq` mark its place in the table's history. The floor also gets its rulings.

    `handed_at` is set while a call that was handed on or back has not been answered. In a list of
    what waits, `rings` has the usernames of those who should answer.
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
    kind: CallKind
    section: str | None
    handed_at: datetime | None
    escalated: bool
    closed_by: Who | None
    why_cancelled: str | None
    translated: dict[str, str]
    rings: list[str] | UnsetType = UNSET


class AdjustmentView(Struct):
    """One that an appeal has `overturned` should be reversed, for as long as it is `reversible`."""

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
    call: int | None
    reverses: int | None
    overturned: bool
    reversible: bool
    translated: dict[str, str]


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
        translated={
            "reason": translating.reason(ruling.reason),
            "rule_text": rule_book.cited_text(ruling.rule, ruling.rule_version, ruling.rule_text),
            "facts": [*map(translating.recorded, ruling.facts)],
        },
    )


def desk_view(call: Call, person: Person) -> DeskView:
    desk = Desk(call, person)
    found = desk.options()
    earlier, later = (NumberedHand(h.pk, h.number) if h else None for h in desk.neighbors())
    return DeskView(
        options=[option for option in found if not option["discretion"]],
        discretion=[option for option in found if option["discretion"]],
        precedents=[ruling_view(ruling) for ruling in desk.precedents()],
        guide=desk.guide(),
        barred=desk.barred,
        earlier=earlier,
        later=later,
        colleagues=[who(colleague) for colleague in routing.colleagues(call)],
    )


def call_view(call: Call) -> CallView:
    status: Any = call.status
    kind: Any = call.kind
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
        kind=kind,
        section=call.table.section or None,
        handed_at=call.handed_at,
        escalated=call.is_escalated,
        closed_by=who(call.closed_by),
        why_cancelled=call.why_cancelled or None,
        translated={
            "plea": translating.reason(call.plea),
            "why_cancelled": translating.reason(call.why_cancelled),
        },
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
        call=adjustment.call_id,
        reverses=adjustment.reverses_id,
        overturned=adjustments.was_overturned(adjustment),
        reversible=adjustments.is_reversible(adjustment),
        translated={"reason": translating.reason(adjustment.reason)},
    )
