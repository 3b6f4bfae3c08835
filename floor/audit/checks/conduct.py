"""Audit checks of what the staff did: the button, rulings and credentials."""

from collections.abc import Iterator

from dealing.findings import Fault, Finding, finding_from
from dealing.game import COMPLETE
from dealing.phrases import Phrase, in_english
from floor.audit.evidence import Evidence
from floor.models import Role
from tables.entries import RULING, EntryContent


def button(evidence: Evidence) -> Finding:
    """Check that the button moved to the next player, was drawn for, or was moved by the floor.

    Where there are blinds, the button may be dead, and it is the big blind that must move on.
    """
    previous = evidence.previous_log
    log = evidence.log
    previous_stays = {entrant["stay"] for entrant in previous.setup["seats"]} if previous else set()
    in_both = [
        entrant["seat"] for entrant in log.setup["seats"] if entrant["stay"] in previous_stays
    ]
    if (began := evidence.own_entries[0].effect.began) and began.drawn_from:
        detail = Phrase(
            "Seat {button} was drawn at random, of {count} seats.",
            button=log.setup["button"],
            count=len(began.drawn_from),
        )
        return Finding("pass", detail, [log.first_entry])
    if previous is None or not in_both:
        return Finding("not_applicable", Phrase("These players had no hand before this one."))
    has_blinds = "blinds" in log.setup
    if has_blinds != ("blinds" in previous.setup):
        return Finding("not_applicable", Phrase("The table has changed games."))
    old, new = (
        one.setup["blinds"]["big"] if has_blinds else one.setup["button"] for one in (previous, log)
    )
    # The button stays where it is after a misdeal or a void hand.
    first_eligible = old + 1 if (previous.result or {})["phase"] == COMPLETE else old
    clockwise = sorted({*in_both, new}, key=lambda seat: (seat < first_eligible, seat))
    manual_moves = evidence.commands_before("move_button")
    entries = [previous.first_entry, *(content.number for content in manual_moves), log.first_entry]
    movement = _movement(old, new, has_blinds=has_blinds)
    if clockwise[0] == new:
        return Finding("pass", Phrase("{words}.", words=movement), entries)
    if manual_moves and manual_moves[-1].authorised_by is not None:
        return Finding(
            "pass", Phrase("{movement}, by the floor's hand.", movement=movement), entries
        )
    detail = Phrase(
        "{movement}, and seat {seat} was due it first.", movement=movement, seat=clockwise[0]
    )
    return Finding("fail", detail, entries)


def _movement(old: int, new: int, *, has_blinds: bool) -> Phrase:
    if has_blinds and old == new:
        return Phrase("The big blind stayed on seat {seat}", seat=new)
    if has_blinds:
        return Phrase("The big blind went from seat {old} to seat {new}", old=old, new=new)
    if old == new:
        return Phrase("The button stayed on seat {seat}", seat=new)
    return Phrase("The button went from seat {old} to seat {new}", old=old, new=new)


def rulings(evidence: Evidence) -> Finding:
    """Check that each floor command has a ruling, with a reason, by someone allowed to make it."""
    made = [content for content in evidence.own_entries if content.kind == RULING]
    ruled = {content.body["command_entry"] for content in made}
    faults = [fault for content in made for fault in _ruling_faults(content, evidence)]
    for entry, command in zip(evidence.log.entries, evidence.record.commands, strict=True):
        if command.floor_only and entry not in ruled:
            faults.append(
                Fault(entry, Phrase("It is the floor's command, and no ruling stands behind it."))
            )
    if not (made or faults):
        return Finding("not_applicable", Phrase("The floor made none."))
    detail = Phrase(
        "Each was the floor's, for a reason, and by no dealer of the hand. Made: {count}.",
        count=len(made),
    )
    return finding_from(faults, detail, [content.number for content in made])


def credentials(evidence: Evidence) -> Finding:
    """Check that no entry was made by a dealer who signed in offline, with no PIN verified."""
    since = [content for content in evidence.history if content.number > evidence.previous_ending]
    if unverified := [content.number for content in since if content.unverified]:
        detail = Phrase("A dealer signed in offline, so no PIN shows who made these entries.")
        first = Phrase("The first is {entry}.", entry=unverified[0])
        return Finding("not_verifiable", in_english(detail, first), unverified)
    entries = [evidence.log.first_entry, evidence.log.last_entry]
    return Finding(
        "pass", Phrase("Every entry was made with its author's own credentials."), entries
    )


def _ruling_faults(content: EntryContent, evidence: Evidence) -> Iterator[Fault]:
    ruling = content.body
    problems = []
    allowed_roles = {Role.FLOOR, Role.MANAGER} if ruling["overturns"] is None else {Role.MANAGER}
    if allowed_roles.isdisjoint(ruling["roles"]):
        problems.append(Phrase("Its maker had no authority for this ruling."))
    if ruling["by"] in evidence.log.dealers:
        problems.append(Phrase("Its maker dealt this hand."))
    if not ruling["reason"].strip() and ruling["action"] not in ("undo", "retract"):
        problems.append(Phrase("The ruling has no reason."))
    if problems:
        yield Fault(content.number, in_english(*problems))
