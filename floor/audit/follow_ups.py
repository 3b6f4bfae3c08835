"""The workflow for audit exceptions: open, assign, resolve and sign off.

Only people who had no part in a hand, or in a count, may follow up its exceptions.
"""

from functools import partial
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor import refusals, table_commands
from floor.models import Audit, FollowUp, Person, Role
from floor.records.saving import save_with_entry
from tables.entries import COMMAND, EntryContent, parse_entry
from tables.history.writer import Writer
from tables.models import Entry, Hand
from tables.refusals import ForbiddenError

Step = Literal["assign", "note", "resolve", "reopen", "sign_off"]

FOLLOW_UP_ROLES = (Role.FLOOR, Role.AUDITOR)
SIGN_OFF_ROLES = (Role.AUDITOR, Role.MANAGER)
PART_IN_HAND = Phrase("You dealt, entered or ruled on this hand. Leave it to another.")
PART_IN_ENTRIES = Phrase("You counted or entered this money. Leave it to another.")
_OPEN, _RESOLVED, _SIGNED_OFF = FollowUp.Status


class _Transition(NamedTuple):
    """What a step records, the statuses that allow it, and the status that it sets, if any."""

    event: str
    from_statuses: tuple[str, ...]
    to_status: str | None = None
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
    """Open a follow-up for the audit's failures, except those that an earlier version found."""
    failed = [check for check in audit.checks if check["result"] == "fail"]
    if not failed:
        return
    hand = audit.hand
    known = [
        (failure["code"], failure["entries"])
        for earlier in hand.follow_ups.all()
        for failure in earlier.failures
    ]
    failures = [
        {key: check[key] for key in ("code", "detail", "entries")}
        for check in failed
        if (check["code"], check["entries"]) not in known
    ]
    if failures:
        row = FollowUp(hand=hand, version=audit.version, failures=failures, opened_at=audit.at)
        action = partial(save_with_entry, row=row, event="opened")
        table_commands.perform(hand.table_id, action, author=table_commands.SYSTEM)


def apply_step(
    writer: Writer, follow_up_id: int, *, step: Step, note: str, to: Person | None, by: Person
) -> int:
    """Apply one step to a follow-up, and record the step in the table's history."""
    follow_up = FollowUp.objects.get(pk=follow_up_id)
    transition = _TRANSITIONS[step]
    involved = people_with_a_part(follow_up)
    if by.pk in involved:
        raise ForbiddenError(PART_IN_HAND if follow_up.hand else PART_IN_ENTRIES)
    if step in ("sign_off", "reopen") and not by.has_any_role(SIGN_OFF_ROLES):
        raise ForbiddenError(Phrase("Only an auditor or a manager signs off."))
    if follow_up.status not in transition.from_statuses:
        raise _WRONG_STATUS[FollowUp.Status(follow_up.status)]()
    if transition.needs_a_note and not note.strip():
        raise Unreadable(gettext("Say what was found or done"), "note")
    if step == "assign":
        if to and not may_follow_up(to, involved):
            problem = gettext("Must be an auditor or of the floor, with no part in the hand")
            raise Unreadable(problem, "to")
        follow_up.assigned_to = to
    follow_up.status = transition.to_status or follow_up.status
    follow_up.note = note.strip()
    return save_with_entry(writer, follow_up, transition.event)


def available_steps(follow_up: FollowUp, person: Person) -> list[Step]:
    """Return the steps that the follow-up's status and this person's roles allow."""
    may_sign_off = person.has_any_role(SIGN_OFF_ROLES)
    return [
        step
        for step, transition in _TRANSITIONS.items()
        if follow_up.status in transition.from_statuses
        and (may_sign_off or step not in ("sign_off", "reopen"))
    ]


def may_follow_up(person: Person, involved: set[int]) -> bool:
    """Return whether an exception can be assigned to this person."""
    return person.is_active and person.has_any_role(FOLLOW_UP_ROLES) and person.pk not in involved


def people_with_a_part(follow_up: FollowUp) -> set[int]:
    """Return the ids of the people who may not follow up this exception."""
    if follow_up.hand:
        return people_involved(follow_up.hand)
    cited = [entry for failure in follow_up.failures for entry in failure["entries"]]
    contents = _readable_entries(follow_up.table.entries.filter(number__in=cited), "")
    people = ((one.by, one.authorised_by, one.body.get("second_counter")) for one in contents)
    return {pk for of_entry in people for pk in of_entry if pk}


def people_involved(hand: Hand) -> set[int]:
    """Return the ids of the people who may not follow up this hand's exceptions.

    They dealt it, entered a command in it, ruled on it or adjusted it, or made an entry that one of
    its failed checks cites.
    """
    people = {*hand.dealers.values_list("person", flat=True)}
    people |= {*hand.rulings.values_list("by", flat=True)}
    people |= {pk for pair in hand.adjustments.values_list("by", "decided_by") for pk in pair}
    cited = [
        entry
        for follow_up in hand.follow_ups.all()
        for failure in follow_up.failures
        for entry in failure["entries"]
    ]
    between_hands = Entry.objects.filter(table=hand.table_id, hand=None, number__in=cited)
    for content in _readable_entries(hand.entries.all() | between_hands, COMMAND):
        people |= {pk for pk in (content.by, content.authorised_by) if pk}
    return people


def step_history(follow_up: FollowUp) -> list[EntryContent]:
    """Return the entries that record this follow-up's steps, oldest first."""
    span = (follow_up.entry, follow_up.last_entry)
    entries = (
        follow_up.hand.entries.all()
        if follow_up.hand
        else follow_up.table.entries.filter(number__range=span)
    )
    contents = _readable_entries(entries, FollowUp.noun)
    return [content for content in contents if content.body.get(FollowUp.noun) == follow_up.pk]


def _readable_entries(entries: QuerySet[Entry], kind: str) -> list[EntryContent]:
    """Parse the entries whose kind begins with `kind`, skipping any that cannot be parsed.

    An entry that was tampered with must not block the follow-up of that very tampering.
    """
    contents = []
    for entry in entries.filter(kind__startswith=kind).order_by("number"):
        try:
            contents.append(parse_entry(entry.text))
        except ValueError:
            continue
    return contents
