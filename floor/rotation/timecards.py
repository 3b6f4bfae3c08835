"""Clocks dealers in and out, corrects their timecards, and sends a dealer to a table."""

from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor import journal, table_commands
from floor.models import Person, Role, Timecard
from tables.commands import LeaveTable
from tables.db.transactions import atomic_with_retry
from tables.entries import Author
from tables.models import Table
from tables.refusals import ForbiddenError

Punch = Literal["in", "out"]
_LONGEST_TIMECARD = timedelta(hours=24)


def clock_in_or_out(dealer: Person, punch: Punch, *, by: Person, device: str) -> Person:
    """Clock a dealer in or out.

    Clocking out also makes the dealer leave their table. Repeating either changes nothing.
    """
    if dealer != by and not by.has_any_role([Role.FLOOR]):
        raise ForbiddenError(Phrase("Only the floor clocks somebody else in or out."))
    if punch == "out":
        clock_out(dealer, by=by, device=device)
    elif dealer.is_a_dealer:
        _clock_in(dealer, by)
    else:
        raise Unreadable(gettext("Is not an active dealer"), "dealer")
    return dealer


@atomic_with_retry
def _clock_in(dealer: Person, by: Person) -> None:
    if not dealer.timecards.filter(out_at=None).exists():
        Timecard.objects.create(person=dealer, in_at=timezone.now())
        journal.write("clocked_in", by, person=dealer.pk, username=dealer.username)


@atomic_with_retry
def clock_out(dealer: Person, *, by: Person | None, device: str) -> None:
    """Take a dealer off any table that they hold, and end their down and their timecard."""
    author, now = Author(by.pk if by else None, device, is_host=True), timezone.now()
    running = dealer.downs.filter(ended_at=None)
    with table_commands.writers_for(author, *running.values_list("table", flat=True)) as writers:
        for writer in writers:
            if writer.state.dealer == dealer.pk:
                table_commands.apply(writer, LeaveTable())
    running.update(ended_at=now)
    if dealer.timecards.filter(out_at=None).update(out_at=now):
        journal.write("clocked_out", by, person=dealer.pk, username=dealer.username)


@atomic_with_retry
def correct(
    card_id: int,
    *,
    in_at: datetime | None,
    out_at: datetime | None,
    reason: str,
    by: Person,
    device: str,
) -> Timecard:
    """Change a timecard's times, and keep the old ones. None leaves a time as it is."""
    card = Timecard.objects.select_for_update().get(pk=card_id)
    if card.person == by:
        raise ForbiddenError(Phrase("Somebody else has to correct your own timecard."))
    was = {"was_in_at": card.in_at, "was_out_at": card.out_at}
    is_closing = card.out_at is None and out_at is not None
    card.in_at, card.out_at = in_at or card.in_at, out_at or card.out_at
    if (card.in_at, card.out_at) == tuple(was.values()):
        raise Unreadable(gettext("Change one of the two times"), "in_at")
    _check_times(card, "out_at" if out_at else "in_at")
    if is_closing:
        clock_out(card.person, by=by, device=device)
    card.save()
    card.corrections.create(**was, reason=reason, by=by, at=timezone.now())
    journal.write(
        "timecard_corrected",
        by,
        timecard=card.pk,
        username=card.person.username,
        **was,
        in_at=card.in_at,
        out_at=card.out_at,
        reason=reason,
    )
    return card


def _check_times(card: Timecard, field: str) -> None:
    now = timezone.now()
    end = card.out_at or now
    if max(card.in_at, end) > now:
        raise Unreadable(gettext("Is in the future"), "in_at" if card.in_at > now else "out_at")
    if end < card.in_at:
        raise Unreadable(gettext("Clocking out comes after clocking in"), field)
    others = card.person.timecards.exclude(pk=card.pk).filter(in_at__lt=end)
    if others.filter(Q(out_at=None) | Q(out_at__gt=card.in_at)).exists():
        raise Unreadable(gettext("Overlaps another timecard of this person"), field)
    if end - card.in_at > _LONGEST_TIMECARD:
        raise Unreadable(gettext("Makes the timecard longer than 24 hours. Check the dates"), field)


def send_to_table(dealer: Person, table: Table | None, *, by: Person) -> Person:
    """Set the dealer's next table. With `None`, the dealer follows their string again."""
    if table and not (table.is_open and dealer.may_deal(table.game)):
        raise Unreadable(gettext("Must be an open table whose game they may deal"), "table")

    @atomic_with_retry
    def write() -> None:
        if not dealer.timecards.filter(out_at=None).update(sent_to=table):
            raise Unreadable(gettext("Is not clocked in"), "dealer")
        journal.write("dealer_sent", by, username=dealer.username, table=table and table.pk)

    write()
    return dealer
