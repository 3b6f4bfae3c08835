"""Finds free seats, moves a player from one seat to another, and says who is in a seat."""

from django.db.models import Q

from dealing.phrases import Phrase
from floor import journal, refusals, table_commands
from floor.models import Person, Role, Visit, Wait
from floor.players import alerts, exclusions
from floor.players.identity import Identity
from floor.records import arrivals, visits
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import Author
from tables.history.locking import lock_tables
from tables.history.writer import Writer
from tables.models import Table
from tables.policy.permissions import check_holds_table
from tables.refusals import EMPTY_SEAT, ForbiddenError
from tables.state.table_state import TableState


def list_of(state: TableState) -> int:
    """Return the id of the rule set whose list feeds this table, or refuse if no list does."""
    if state.rule_set is None or state.tournament:
        raise refusals.NO_LIST(table=state.name)
    return state.rule_set.id


def free_seats(state: TableState, promised: set[int]) -> list[int]:
    """Return the seats that are neither taken nor `promised` to a called player."""
    taken = promised | set(state.stays)
    free = [seat for seat in range(1, state.size + 1) if seat not in taken]
    return free[: max(0, state.size - len(taken))] if state.is_open else []


def promised_at(table: Table) -> set[int]:
    """Return the seats that are kept for called players."""
    called = Wait.objects.filter(table=table, status=Wait.Status.CALLED)
    return {wait.seat for wait in called if wait.seat}


def free_at(writer: Writer) -> list[int]:
    """Return a locked table's free seats."""
    return free_seats(writer.state, promised_at(writer.table))


def as_host(by: Person, device: str) -> Author:
    """Return an author who may seat and move players without being the table's dealer."""
    return Author(by.pk, device, is_host=True)


@atomic_with_retry
def move(*, table: int, seat: int, to_table: int, to_seat: int, by: Person, device: str) -> Visit:
    """Move a player at once, ahead of any waiting list, and write that in the journal."""

    advisory_lock(Lock.WAITING_LISTS)
    lock_tables([table, to_table])
    with table_commands.writers_for(as_host(by, device), to_table) as (there,):
        visit = visit_at(table, seat)
        if to_seat not in (_empty_chairs(there) if table == to_table else free_at(there)):
            raise refusals.NO_FREE_SEAT(table=there.state.name)
        moved = table_commands.seat(there, arrivals.of_a_move(visit, to_seat))
    journal.write("player_moved", by, table=table, seat=seat, to_table=to_table, to_seat=to_seat)
    return moved


def name_player(writer: Writer, *, seat: int, who: Identity) -> int:
    """Say who is in a seat, and return the visit's id. All of that visit becomes theirs.

    Only the podium or the floor takes a visit from a known player.
    """
    check_holds_table(author := writer.author, writer.state)
    visit = visit_at(writer.table.pk, seat)
    was = Identity.of(visit)
    if was.known not in (None, who.known) and not (author.is_host or author.floor):
        raise refusals.SEAT_IS_ANOTHERS(seat=seat, name=was.name)
    by = Person.objects.get(pk=author.person or 0)
    if (match := exclusions.screen(was)) and match.bars and not by.has_any_role([Role.FLOOR]):
        raise ForbiddenError(Phrase("Only the floor renames somebody who may be excluded."))
    visits.check_not_seated(Q(player=who.player or 0) & ~Q(pk=visit.pk))
    Visit.objects.filter(account=visit.account).update(**who._asdict())
    theirs = Wait.objects.filter(Q(visit=visit) | Q(account=visit.account))
    theirs.filter(status__in=Wait.ON_THE_LIST).update(**who._asdict())
    writer.carry_over({"player": who.name}, seat)
    alerts.flag_if_matched(who, by.pk, writer.table.pk, seat)
    named = {"player": who.player.pk} if who.player else {"name": who.name}
    journal.write("player_named", by, **named, table=writer.table.pk, seat=seat, was=was.name)
    return visit.pk


def visit_at(table: int, seat: int) -> Visit:
    visit = Visit.objects.filter(table=table, seat=seat, ended_at=None).first()
    if visit is None:
        raise EMPTY_SEAT(seat=seat)
    return visit


def _empty_chairs(writer: Writer) -> set[int]:
    """Return where a player may move within a table. A full one may still have an empty chair."""
    chairs = range(1, writer.decider.game.table_sizes[-1] + 1)
    return {*chairs} - {*writer.state.stays, *promised_at(writer.table)}
