"""Plays the demo's simulated staff and their players, one step at a time.

It acts only at tables whose dealer is a simulated one, so a person who takes a table is left alone.
"""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.utils import timezone

from dealing.commands import Command
from dealing.fields import Unreadable
from dealing.refusals import Refusal
from floor import table_commands
from floor.demo import simulated_staff
from floor.demo.players import one_touch_hand, unused_initials
from floor.demo.writing import DEVICE, RefusedError, perform
from floor.desk import calls
from floor.models import Call, Person, Role, RuleSet, Wait
from floor.players.identity import Identity
from floor.records import arrivals
from floor.records.calls import open_call
from floor.rotation.board import board
from floor.seating import lists, order, seats
from tables.commands import Stand, TakeTable, TimeCharge
from tables.history.writer import Writer
from tables.models import Table
from tables.policy.charges import half_hour_of, time_charges_due
from tables.policy.decider import Decider
from tables.policy.hand_setup import next_lineup
from tables.refusals import ForbiddenError
from tables.state.table_state import TableState, parse_state

log = logging.getLogger(__name__)

# These are averages, for one table or for one waiting player.
_HAND_EVERY = timedelta(minutes=2)
_CALL_EVERY = timedelta(hours=2)
_LEAVES_EVERY = timedelta(minutes=20)
_JOINS_EVERY = timedelta(minutes=20)
_SEAT_CALLED_AFTER = timedelta(minutes=3)
_ARRIVES_AFTER = timedelta(minutes=15)
_SITS_AFTER = timedelta(minutes=1)

_CALL_CLOSED_AFTER = timedelta(minutes=4)
_CALL_REASONS = {"chips": 3, "food": 3, "seat_open": 1, "dispute": 2}
_CALL_IN_SHARE = 0.2
_LONGEST_LIST = 12


class Simulation:
    """The simulated staff at work. It reads the room afresh at each step."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._now = timezone.now()
        self._elapsed = timedelta()
        self._next_hand_at: dict[int, datetime] = {}
        self._dealers: dict[int, Person] = {}

    def step(self) -> None:
        """Do what has come due since the last step, which should be at most a minute ago."""
        now = timezone.now()
        self._now, self._elapsed = now, now - self._now
        self._dealers = simulated_staff.with_role(Role.DEALER).in_bulk()
        with _unless_refused():
            self._push()
        held = Table.objects.filter(is_open=True, dealer__in=self._dealers).order_by("pk")
        states = {table.pk: parse_state(table.present) for table in held}
        # The simulation begins no hand that runs, so such a hand is the script's or a person's.
        playing = {table: state for table, state in states.items() if not state.running_hand}
        waiting = list(Call.objects.filter(status__in=Call.WAITING, table__in=playing))
        disputed = {call.table_id for call in waiting if not call.is_service}
        for table, state in playing.items():
            if table not in disputed:
                with _unless_refused():
                    self._deal(table, state)
        if floorperson := simulated_staff.with_role(Role.FLOOR).first():
            self._close_calls(waiting, floorperson)
            cash_games = {t: s for t, s in playing.items() if s.rule_set and not s.tournament}
            self._fill_seats(cash_games, floorperson)
            self._join_lists(cash_games, floorperson)

    def _push(self) -> None:
        """Relieve the dealer who is most overdue. That dealer is then free for the next table."""
        dealers = {dealer.username: dealer for dealer in self._dealers.values()}
        places = [place for place in board().dealers if place.username in dealers]
        due = [p for p in places if p.doing == "dealing" and p.next_at and p.next_at <= self._now]
        if not due:
            return
        held = {table.dealer: table for table in Table.objects.filter(dealer__in=self._dealers)}
        table = held.get(dealers[min(due, key=lambda place: place.since).username].pk)
        if table is None:
            return
        # If the board sends nobody here, one whom it sends to a person's table steps in.
        simulated = {one.pk for one in held.values()}
        able = [place for place in places if dealers[place.username].may_deal(table.game)]
        free = sorted(
            (place for place in able if place.doing != "dealing"),
            key=lambda p: (p.next_table_id != table.pk, p.next_table_id in simulated, p.since),
        )
        if free:
            self._send(table.pk, TakeTable(), dealers[free[0].username])

    def _deal(self, table: int, state: TableState) -> None:
        """Do a dealer's work: the time charge, a hand, a player who leaves, and a call."""
        dealer, random, now = self._dealers[state.dealer or 0], self._random, self._now
        if state.charged_for != half_hour_of(now) and time_charges_due(state, now):
            self._send(table, TimeCharge(), dealer)
        if self._next_hand_at.setdefault(table, now + _HAND_EVERY * random.random()) <= now:
            self._next_hand_at[table] = now + _HAND_EVERY * random.uniform(0.6, 1.3)
            decider = Decider(state)
            if dealt_in := list(next_lineup(state, decider.game, decider.rules).seats):
                self._send(table, one_touch_hand(dealt_in, random), dealer)
        is_nearly_full = len(state.stays) >= state.size - 1
        if is_nearly_full and not state.tournament and self._happens(_LEAVES_EVERY):
            self._send(table, Stand(random.choice(sorted(state.stays))), dealer)
        if self._happens(_CALL_EVERY):
            (reason,) = random.choices([*_CALL_REASONS], [*_CALL_REASONS.values()])
            self._perform(table, partial(open_call, reason=reason), dealer)

    def _close_calls(self, waiting: list[Call], floorperson: Person) -> None:
        """Close the simulated dealers' calls that no person has answered in time."""
        for call in waiting:
            is_ours = call.opened_by_id in self._dealers and call.claimed_by_id is None
            if is_ours and self._now - call.ringing_since >= _CALL_CLOSED_AFTER:
                with _unless_refused():
                    self._perform(
                        call.table_id, partial(calls.finish, call_id=call.pk), floorperson
                    )

    def _fill_seats(self, tables: dict[int, TableState], by: Person) -> None:
        """Seat the players who were called, and call others to the free seats."""
        for wait in order.active_waits().filter(status=Wait.Status.CALLED, table__in=tables):
            if self._happens(_SITS_AFTER) and _may_move(wait, tables):
                with _unless_refused():
                    lists.apply_step(wait.pk, step="seat", stack=None, by=by, device=DEVICE)
        for table, state in tables.items():
            if seats.free_seats(state, set()) and self._happens(_SEAT_CALLED_AFTER):
                due = order.next_for(Table.objects.get(pk=table))
                if due and _may_move(due, tables):
                    with _unless_refused():
                        lists.call(table=table, seat=None, wait=due.pk, reason="", by=by)

    def _join_lists(self, tables: dict[int, TableState], by: Person) -> None:
        """Add players to the lists of these tables, and let those who called in arrive."""
        for rule_set, count in Counter(map(seats.list_of, tables.values())).items():
            listed = list(order.active_waits().filter(rule_set=rule_set))
            for wait in listed:
                if wait.status == Wait.Status.CALLED_IN and self._happens(_ARRIVES_AFTER):
                    with _unless_refused():
                        lists.apply_step(wait.pk, step="arrive", stack=None, by=by, device=DEVICE)
            if len(listed) < _LONGEST_LIST and self._happens(_JOINS_EVERY / count):
                with _unless_refused():
                    lists.join(
                        rule_set=RuleSet.objects.get(pk=rule_set),
                        who=Identity(next(unused_initials())),
                        call_in=self._random.random() < _CALL_IN_SHARE,
                        by=by,
                    )

    def _happens(self, every: timedelta) -> bool:
        """Return whether something that happens this often on average does so in this step."""
        return self._random.random() < self._elapsed / every

    def _send(self, table: int, command: Command, by: Person) -> None:
        self._perform(table, partial(table_commands.apply, command=command), by)

    def _perform(self, table: int, action: table_commands.Action, by: Person) -> None:
        def if_still_simulated(writer: Writer) -> int | None:
            # A person may have taken the table since it was read. Now it is locked.
            return action(writer) if writer.state.dealer in self._dealers else None

        perform(table, if_still_simulated, by=by, at=timezone.now())


def _may_move(wait: Wait, tables: dict[int, TableState]) -> bool:
    """Return whether a waiting player has no seat, or has it at one of these tables."""
    visit = arrivals.current_visit(wait)
    return visit is None or visit.table_id in tables


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Give up the block if the room refuses it, which the people who use the demo can cause."""
    try:
        yield
    except (RefusedError, Refusal, ForbiddenError, Unreadable) as error:
        log.debug("the simulation was refused: %s", error)
