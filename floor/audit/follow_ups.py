"""Every exception is followed up, by people who had no part in the hand."""

from functools import partial
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor import refusals
from floor.models import Audit, FollowUp, Person, Role
from floor.records.saving import save_with_entry
from tables.entries import COMMAND, Author, EntryContent, parse_entry
from tables.history import writing
from tables.history.writer import Writer
from tables.models import Entry, Hand
from tables.refusals import ForbiddenError

Step = Literal["assign", "note", "resolve", "reopen", "sign_off"]

FOLLOW_UP_ROLES = (Role.FLOOR, Role.AUDITOR)
SIGN_OFF_ROLES = (Role.AUDITOR, Role.MANAGER)
_OPEN, _RESOLVED, _SIGNED_OFF = FollowUp.Status


class _Transition(NamedTuple):
    event: str
    at: tuple[str, ...]
    to: str | None = None
    needs_a_note: bool = True


_TRANSITIONS: dict[Step, _Transition] = {
    "assign": _Transition("assigned", (_OPEN,), needs_a_note=False),
    "note": _Transition("noted", (_OPEN, _RESOLVED, _SIGNED_OFF)),
    "resolve": _Transition("resolved", (_OPEN,), _RESOLVED),
    "reopen": _Transition("reopened", (_RESOLVED,), _OPEN),
    "sign_off": _Transition("signed_off", (_RESOLVED,), _SIGNED_OFF, needs_a_note=False),
}
_WRONG_STATUS = {
    _OPEN: refusals.NOT_RESOLVED,
    _RESOLVED: refusals.ALREADY_RESOLVED,
    _SIGNED_OFF: refusals.ALREADY_SIGNED_OFF,
}


def open_for(audit: Audit) -> None:
    """Queue the failures that no earlier version of the hand's audit has queued."""
    failed = [check for check in audit.checks if check["result"] == "fail"]
    if not failed:
        return
    hand = audit.hand
    known = [
        (f["code"], f["entries"]) for earlier in hand.follow_ups.all() for f in earlier.failures
    ]
    failures = [
        {key: check[key] for key in ("code", "detail", "entries")}
        for check in failed
        if (check["code"], check["entries"]) not in known
    ]
    if failures:
        row = FollowUp(hand=hand, version=audit.version, failures=failures, opened_at=audit.at)
        work, author = partial(save_with_entry, row=row, event="opened"), Author(None, "floorcall")
        writing.write(table_id=hand.table_id, work=work, request=None, key=None, author=author)


def apply_step(
    writer: Writer, follow_up_id: int, *, step: Step, note: str, to: Person | None, by: Person
) -> int:
    follow_up, move = FollowUp.objects.get(pk=follow_up_id), _TRANSITIONS[step]
    involved = people_involved(follow_up.hand)
    if by.pk in involved:
        raise ForbiddenError(
            Phrase("You dealt, entered or ruled on this hand. Leave it to another.")
        )
    if step in ("sign_off", "reopen") and not by.has_any_role(SIGN_OFF_ROLES):
        raise ForbiddenError(Phrase("Only an auditor or a manager signs off."))
    if follow_up.status not in move.at:
        raise _WRONG_STATUS[FollowUp.Status(follow_up.status)]()
    if move.needs_a_note and not note.strip():
        raise Unreadable(gettext("Say what was found or done"), "note")
    if step == "assign":
        if to and not may_follow_up(to, involved):
            problem = gettext("Must be an auditor or of the floor, with no part in the hand")
            raise Unreadable(problem, "to")
        follow_up.assigned_to = to
    follow_up.status, follow_up.note = move.to or follow_up.status, note.strip()
    return save_with_entry(writer, follow_up, move.event)


def available_steps(follow_up: FollowUp, person: Person) -> list[Step]:
    signs = person.has_any_role(SIGN_OFF_ROLES)
    return [
        step
        for step, move in _TRANSITIONS.items()
        if follow_up.status in move.at and (signs or step not in ("sign_off", "reopen"))
    ]


def may_follow_up(person: Person, involved: set[int]) -> bool:
    return person.is_active and person.has_any_role(FOLLOW_UP_ROLES) and person.pk not in involved


def people_involved(hand: Hand) -> set[int]:
    """Whoever dealt it, entered or ruled on any of it, or made an entry that its audit faults."""
    people = {*hand.dealers.values_list("person", flat=True)}
    people |= {*hand.rulings.values_list("by", flat=True)}
    people |= {one for pair in hand.adjustments.values_list("by", "decided_by") for one in pair}
    cited = [n for one in hand.follow_ups.all() for f in one.failures for n in f["entries"]]
    between_hands = Entry.objects.filter(table=hand.table_id, hand=None, number__in=cited)
    for content in _readable_entries(hand.entries.all() | between_hands, COMMAND):
        people |= {one for one in (content.by, content.authorised_by) if one}
    return people


def step_history(follow_up: FollowUp) -> list[EntryContent]:
    its = _readable_entries(follow_up.hand.entries.all(), FollowUp.noun)
    return [content for content in its if content.body.get(FollowUp.noun) == follow_up.pk]


def _readable_entries(entries: QuerySet[Entry], kind: str) -> list[EntryContent]:
    """An entry that was altered beyond reading must not stop the follow-up of just that."""
    found = []
    for entry in entries.filter(kind__startswith=kind).order_by("number"):
        try:
            found.append(parse_entry(entry.text))
        except ValueError:
            continue
    return found
