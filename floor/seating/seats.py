"""Finds free seats, and moves a player from one seat to another."""

from dealing.fields import Name
from floor import journal, refusals, table_commands
from floor.models import Person, Visit, Wait
from floor.records import waits
from tables.commands import Sit, Stand
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import Author
from tables.history.writer import Writer
from tables.models import Table
from tables.refusals import EMPTY_SEAT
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
    with table_commands.writers_for(as_host(by, device), table, to_table) as (here, there):
        visit = visit_at(table, seat)
        if to_seat not in free_at(there) and not _is_empty_chair_at_own_table(here, there, to_seat):
            raise refusals.NO_FREE_SEAT(table=there.state.name)
        moved = reseat(here, visit, there, to_seat)
    journal.write("player_moved", by, table=table, seat=seat, to_table=to_table, to_seat=to_seat)
    return moved


def visit_at(table: int, seat: int) -> Visit:
    visit = Visit.objects.filter(table=table, seat=seat, ended_at=None).first()
    if visit is None:
        raise EMPTY_SEAT(seat=seat)
    return visit


def reseat(here: Writer, visit: Visit, there: Writer, seat: int) -> Visit:
    """Stand a player up and seat them again with the same chips. A score stays at its own table."""
    state, stay = here.state, here.state.stays[visit.seat]
    if state.running_hand and visit.seat in state.dealt_in():
        raise refusals.IN_A_HAND(seat=visit.seat)
    is_same_table = here is there
    score = stay.score if is_same_table and not state.game_is_won else 0
    table_commands.apply(here, Stand(visit.seat))
    sit = Sit(seat, stay.stack, _name(visit.name), score, visit.player_id, moved=True)
    table_commands.apply(there, sit, visit=stay.visit)
    moved = visit_at(there.table.pk, seat)
    there.carry_over(stay.carried_fields(), seat)
    if is_same_table:
        moved.at_table_since = visit.at_table_since
        moved.save(update_fields=["at_table_since"])
    return moved


def seat_from_the_list(writer: Writer, seat: int, wait: Wait, stack: int | None) -> None:
    """Seat a waiting player. One from a broken table keeps their chips, unless `stack` is given."""
    visit = wait.brings.get("visit")
    chips = wait.brings.get("stack") if stack is None else stack
    sit = Sit(seat, chips, _name(wait.player_name), member=wait.player_id, moved=bool(visit))
    table_commands.apply(writer, sit, visit=visit)
    writer.carry_over(wait.carried_fields, seat)
    waits.note_visit(wait, writer.state.stays[seat].visit)


def _name(name: str) -> Name | None:
    return Name.parse(name) if name else None


def _is_empty_chair_at_own_table(here: Writer, there: Writer, seat: int) -> bool:
    """Return whether the move is within a table. A full one may still have an empty chair."""
    return here is there and seat not in {*there.state.stays, *promised_at(there.table)}
