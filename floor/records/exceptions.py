"""Opens and changes exceptions as things happen at a table, such as a short box or a debt."""

from collections.abc import Sequence

from dealing.phrases import Phrase, Words
from floor.models import FollowUp, Person
from floor.records.saving import save_with_entry
from tables.history.writer import Writer


def report(
    writer: Writer, subject: str, code: str, detail: Words, entries: Sequence[int] = ()
) -> None:
    """Add a failure to the subject's exception, or open one. Saying the same again does nothing."""
    latest = _latest(writer, subject)
    failure = {"code": code, "detail": str(detail), "entries": list(entries)}
    if latest and latest.failures[-1] == failure:
        return
    if latest and latest.status != FollowUp.Status.SIGNED_OFF:
        latest.failures = [*latest.failures, failure]
        latest.status, latest.note = FollowUp.Status.OPEN, ""
        save_with_entry(writer, latest, "added_to")
    else:
        row = FollowUp(subject=subject, version=0, failures=[failure], opened_at=writer.at)
        save_with_entry(writer, row, "opened")


def clear(writer: Writer, subject: str, note: Phrase) -> None:
    """Resolve the subject's open exception, whose cause is gone. A person still signs it off."""
    if (latest := _latest(writer, subject)) and latest.status == FollowUp.Status.OPEN:
        latest.status, latest.note = FollowUp.Status.RESOLVED, str(note)
        save_with_entry(writer, latest, "resolved")


def unassign(writer: Writer, hand: int | None, person: Person) -> None:
    """Take a hand's open exceptions from a person who has just got a part in that hand."""
    theirs = FollowUp.objects.filter(hand=hand or 0, assigned_to=person)
    for follow_up in theirs.filter(status=FollowUp.Status.OPEN):
        follow_up.assigned_to, follow_up.note = None, ""
        save_with_entry(writer, follow_up, "assigned")


def _latest(writer: Writer, subject: str) -> FollowUp | None:
    return FollowUp.objects.filter(table=writer.table, subject=subject).order_by("pk").last()
