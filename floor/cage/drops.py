"""Records the cage's counts of each table's drop box."""

from datetime import timedelta

from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor.models import Drop, Person
from floor.periods import Period
from floor.records.saving import save_with_entry
from tables.history.writer import Writer
from tables.refusals import ForbiddenError

MAX_PERIOD = timedelta(days=7, hours=1)


def record_count(writer: Writer, *, period: Period, amount: int, reason: str, by: Person) -> int:
    """Record a count, and return its id.

    A count that overlaps an earlier one replaces it and needs a reason. Both stay on record.
    """
    if period.since > writer.at:
        raise Unreadable(gettext("That period has not begun"), "day")
    if period.until - period.since > MAX_PERIOD:
        raise Unreadable(gettext("A box is counted at least once a week"), "until")
    if period._replace(table=writer.table.pk).hands().filter(dealers__person=by.pk).exists():
        raise ForbiddenError(Phrase("You dealt at this table then, so somebody else must count."))
    uncorrected = Drop.objects.filter(table=writer.table, correction=None)
    overlapping = uncorrected.filter(since__lt=period.until, until__gt=period.since)
    if overlapping.count() > 1:
        raise Unreadable(gettext("Parts of that period have been counted apart"), "shift")
    if (earlier := overlapping.first()) and not reason.strip():
        raise Unreadable(gettext("This box has been counted. Say why the count changes"), "reason")
    drop = Drop(
        since=period.since,
        until=period.until,
        amount=amount,
        reason=reason,
        corrects=earlier,
        by=by,
        at=writer.at,
    )
    return save_with_entry(writer, drop)
