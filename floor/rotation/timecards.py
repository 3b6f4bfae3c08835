"""Clocking dealers in and out, and sending a dealer to a table."""

from typing import Literal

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


def clock_in_or_out(dealer: Person, punch: Punch, *, by: Person, device: str) -> Person:
    """Clock a dealer in or out.

    Clocking out also makes the dealer leave their table. Repeating either changes nothing.
    """
    if dealer != by and not by.has_any_role([Role.FLOOR]):
        raise ForbiddenError(Phrase("Only the floor clocks somebody else in or out."))
    if punch == "in" and not (dealer.is_active and dealer.has_any_role([Role.DEALER, Role.FLOOR])):
        raise Unreadable(gettext("Is not an active dealer"), "dealer")

    @atomic_with_retry
    def write() -> None:
        running = dealer.timecards.filter(out_at=None)
        now = timezone.now()
        if punch == "out":
            held = dealer.downs.filter(ended_at=None).values_list("table", flat=True)
            with table_commands.writers_for(Author(by.pk, device, is_host=True), *held) as writers:
                for writer in writers:
                    if writer.state.dealer == dealer.pk:
                        table_commands.apply(writer, LeaveTable())
            is_new = bool(running.update(out_at=now))
        elif is_new := not running.exists():
            Timecard.objects.create(person=dealer, in_at=now)
        if is_new:
            journal.write(f"clocked_{punch}", by, person=dealer.pk, username=dealer.username)

    write()
    return dealer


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
