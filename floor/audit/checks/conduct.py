"""What the staff did: the button, rulings, corrections, and whose credentials were used."""

from collections.abc import Iterator
from datetime import timedelta

from dealing.findings import Fault, Finding, finding_from
from dealing.game import COMPLETE
from floor.audit.evidence import Evidence
from floor.models import Role
from tables.entries import RULING, EntryContent

MAX_CORRECTIONS, MAX_UNDO_COUNT, MAX_RETRACTIONS = 5, 20, 1
MAX_DELAY = timedelta(minutes=15)
_LATE_AFTER = timedelta(minutes=1)


def button(evidence: Evidence) -> Finding:
    before, log = evidence.before, evidence.log
    stayed = {one["stay"] for one in before.setup["seats"]} if before else set()
    in_both = [one["seat"] for one in log.setup["seats"] if one["stay"] in stayed]
    if (began := evidence.own[0].effect.began) and began.drawn_from:
        said = f"Seat {log.setup['button']} was drawn at random, of {len(began.drawn_from)} seats."
        return Finding("pass", said, [log.first_entry])
    if before is None or not in_both:
        return Finding("not_applicable", "These players had no hand before this one.")
    was, now = before.setup["button"], log.setup["button"]
    moves = (before.result or {})["phase"] == COMPLETE
    clockwise = sorted({*in_both, now}, key=lambda seat: (seat < was + moves, seat))
    by_hand = evidence.commands_before("move_button")
    entries = [before.first_entry, *(content.number for content in by_hand), log.first_entry]
    went = f"The button went from seat {was} to seat {now}"
    if was == now:
        went = f"The button stayed on seat {now}"
    if clockwise[0] == now:
        return Finding("pass", f"{went}.", entries)
    if by_hand and by_hand[-1].authorised_by is not None:
        return Finding("pass", f"{went}, by the floor's hand.", entries)
    return Finding("fail", f"{went}, and seat {clockwise[0]} was due it first.", entries)


def rulings(evidence: Evidence) -> Finding:
    made = [content for content in evidence.own if content.kind == RULING]
    ruled = {content.body["command_entry"] for content in made}
    faults = [fault for content in made for fault in _ruling_faults(content, evidence)]
    for entry, command in zip(evidence.log.entries, evidence.record.commands, strict=True):
        if command.floor_only and entry not in ruled:
            faults.append(
                Fault(entry, "It is the floor's command, and no ruling stands behind it.")
            )
    if not (made or faults):
        return Finding("not_applicable", "The floor made none.")
    said = f"Each was the floor's, for a reason, and by no dealer of the hand. Made: {len(made)}."
    return finding_from(faults, said, [content.number for content in made])


def corrections(evidence: Evidence) -> Finding:
    mends, late = evidence.corrections, _late_entries(evidence)
    kept = [c.number for c in evidence.own if c.body.get("type") == "unapplied"]
    if not (mends or late or kept):
        return Finding("not_applicable", "Nothing was undone, mended or entered late.")
    counts = {"Undone or mended": mends, "Entered late": late, "Not applied": kept}
    said = " ".join(f"{what}: {len(found)}." for what, found in counts.items() if found)
    return finding_from(_unusual_corrections(evidence), said, sorted({*mends, *late, *kept}))


def credentials(evidence: Evidence) -> Finding:
    since = [content for content in evidence.history if content.number > evidence.after]
    if unverified := [content.number for content in since if content.unverified]:
        detail = "A dealer signed in offline, so no PIN shows who made these entries."
        return Finding("not_verifiable", f"{detail} The first is {unverified[0]}.", unverified)
    entries = [evidence.log.first_entry, evidence.log.last_entry]
    return Finding("pass", "Every entry was made with its author's own credentials.", entries)


def _ruling_faults(content: EntryContent, evidence: Evidence) -> Iterator[Fault]:
    ruling, said = content.body, []
    needs = {Role.FLOOR, Role.MANAGER} if ruling["overturns"] is None else {Role.MANAGER}
    if needs.isdisjoint(ruling["roles"]):
        said.append("Its maker had no authority for this ruling.")
    if ruling["by"] in evidence.log.dealers:
        said.append("Its maker dealt this hand.")
    if not ruling["reason"].strip() and ruling["action"] not in ("undo", "retract"):
        said.append("The ruling has no reason.")
    if said:
        yield Fault(content.number, " ".join(said))


def _unusual_corrections(evidence: Evidence) -> Iterator[Fault]:
    log, mends = evidence.log, evidence.corrections
    if len(mends) > MAX_CORRECTIONS:
        said = f"More than {MAX_CORRECTIONS} undos and corrections were made in one hand."
        yield Fault(mends[MAX_CORRECTIONS], said)
    retractions = []
    for entry, command in zip(log.entries, log.commands, strict=True):
        if command["type"] == "undo" and command.get("count", 1) > MAX_UNDO_COUNT:
            yield Fault(entry, f"One undo took back {command['count']} commands.")
        if command["type"] == "retract":
            retractions.append(entry)
    for entry in retractions[MAX_RETRACTIONS:]:
        yield Fault(entry, "The end of the hand was retracted again.")
    was_played = log.commands[0]["type"] != "next_hand"
    if retractions and was_played and (log.result or {})["phase"] != COMPLETE:
        yield Fault(retractions[-1], "A hand that had ended was reopened, and then called off.")
    for entry, delay in sorted(_late_entries(evidence).items()):
        if delay > MAX_DELAY:
            minutes = delay // timedelta(minutes=1)
            yield Fault(entry, f"By its device's clock, it arrived {minutes} minutes late.")
            break


def _late_entries(evidence: Evidence) -> dict[int, timedelta]:
    delays = {c.number: c.at - c.device_at for c in evidence.own if c.device_at}
    return {entry: delay for entry, delay in delays.items() if delay > _LATE_AFTER}
