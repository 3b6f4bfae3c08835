"""Writes the play of an ended hand as PHH actions, and refuses play that PHH's rules forbid.

A reader such as PokerKit mends an action that it cannot take by folding the player, so one that
is merely unusual would silently change who wins.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.phrases import Money
from dealing.poker import commands as c
from dealing.poker.engine.hand import BETTING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.limits import is_bring_in_due
from dealing.poker.engine.seat import Seat
from dealing.records.phh import refusals
from dealing.records.phh.amounts import to_units
from dealing.records.phh.variants import MAX_LIMIT_WAGERS

_UNCOUNTED = float("inf")


class ActionWriter:
    """Builds `actions` from the hand's states. It takes the cards as they were last corrected."""

    def __init__(
        self, states: Sequence[Hand], commands: Sequence[Command], stacks: Mapping[int, int | None]
    ) -> None:
        """`states` has the start and then the state after each command. `stacks` is by place."""
        self.actions: list[str] = []
        self._end, self._stacks = states[-1], stacks
        # A dead hand's cards may have gone back into the deck before the end.
        self._cards = {s.place: s.cards for state in states for s in state.seats if s.cards}
        self._street, self._wagers, self._largest_raise = -1, 0, 0
        self._highest = 0
        """This is the street's bet in PHH, which calls a short blind as it was posted."""
        self._mucks: list[Seat] = []
        self._tabled: set[int] = set()
        self._last_betting = states[0]
        for (before, after), command in zip(pairwise(states), commands, strict=True):
            self._write_step(before, command, after)
        self._deal_through(self._end.street)
        self._write_showdown()

    def _write(self, seat: Seat, words: str) -> None:
        self.actions.append(f"p{seat.place + 1} {words}")

    def _most(self, seat: Seat) -> float:
        """Return the highest total that the seat could bet on this street, by its PHH stack."""
        stack = self._stacks[seat.place]
        return _UNCOUNTED if stack is None else stack - seat.paid + seat.bet

    def _write_step(self, before: Hand, command: Command, after: Hand) -> None:
        dead = [seat for seat in before.live if not after.seats[seat.place].live]
        if dead and before.phase in (SHOWDOWN, SETTLING):
            self._mucks += dead
            return
        if isinstance(command, c.Check | c.Call | c.StringRaise | c.LargeChip):
            seat, words = before.seat(command.seat), "cc"
        elif isinstance(command, c.Bet | c.AllIn | c.BringIn):
            seat, words = before.seat(command.seat), ""
        elif dead:
            seat, words = dead[0], "f"
        else:
            return
        is_first = before.street > self._street
        must_open = is_first and before.street == 0 and before.variant.forced_bets == "bring_in"
        if before.phase != BETTING or seat.number != before.to_act or (must_open and words):
            raise refusals.OUT_OF_TURN(seat=seat.number)
        if is_first:
            self._deal_through(before.street)
            self._highest = max(other.bet for other in before.seats)
        if self._has_turn(before, seat):
            self._write(seat, words or self._wager(before, seat, after.seats[seat.place].bet))
        elif dead:
            raise refusals.OUT_OF_TURN(seat=seat.number)
        self._last_betting = after
        if after.phase != BETTING and after.live_count > 1:
            self._write_last_check(after)

    def _wager(self, hand: Hand, seat: Seat, to: int) -> str:
        if is_bring_in_due(hand) and to == min(hand.rules.bring_in, self._most(seat)):
            self._highest = to
            return "pb"
        highest = self._highest
        others = [self._most(other) for other in hand.live if other is not seat]
        if to <= highest or max(others) <= highest:  # a raise that nobody can call is a call
            return "cc"
        if not self._is_allowed(hand, seat, to, highest):
            raise refusals.WAGER_NOT_ALLOWED(seat=seat.number, amount=Money(to))
        self._wagers += 1
        self._largest_raise, self._highest = max(self._largest_raise, to - highest), to
        return f"cbr {to_units(to, hand.rules.chip)}"

    def _is_allowed(self, hand: Hand, seat: Seat, to: int, highest: int) -> bool:
        if self._wagers and highest - seat.bet < self._largest_raise:
            return False  # only a short all-in has come since the seat acted
        small, big = hand.bet_sizes
        size = big if hand.rules.is_limit and hand.this_street.limit == "big" else small
        is_completion = not self._wagers and hand.variant.forced_bets == "bring_in"
        least = max(size, self._largest_raise) + (0 if is_completion else highest)
        if hand.rules.is_limit:
            return to == min(least, self._most(seat)) and self._wagers < MAX_LIMIT_WAGERS
        pot = sum(other.paid - max(other.bet - highest, 0) for other in hand.seats)
        pot += max(highest - seat.bet, 0)
        most = max(least, highest + pot) if hand.rules.structure == "pot_limit" else _UNCOUNTED
        return min(least, self._most(seat)) <= to <= most

    def _write_last_check(self, hand: Hand) -> None:
        """Write the check that PHH asks of a player whose opponents have folded or are all-in."""
        for seat in hand.able:
            if seat.acted_at is None and self._has_turn(hand, seat):
                self._write(seat, "cc")

    def _has_turn(self, hand: Hand, seat: Seat) -> bool:
        """Return whether anybody began this street with more than the seat has bet."""
        began = [other for other in hand.seats if other.live or other.gave_up_at == hand.moves]
        return any(self._most(other) > seat.bet for other in began if other is not seat)

    def _deal_through(self, last: int) -> None:
        variant, board = self._end.variant, self._end.board
        holes, boards = (0, *variant.hole_counts), (0, *variant.board_counts[:-1], len(board))
        for street in range(self._street + 1, last + 1):
            if street and len([s for s in self._last_betting.live if self._most(s) > s.bet]) < 2:
                self._table_the_hands(holes[street])
            for place, cards in sorted(self._cards.items()):
                if dealt := cards[holes[street] : holes[street + 1]]:
                    self.actions.append(f"d dh p{place + 1} {_joined(dealt)}")
            if dealt := board[boards[street] : boards[street + 1]]:
                self.actions.append(f"d db {_joined(dealt)}")
            self._street, self._wagers, self._largest_raise = street, 0, 0

    def _table_the_hands(self, count: int) -> None:
        """Write the shows that PHH has before each street of an all-in, of `count` cards each."""
        for place in (seat.place for seat in self._last_betting.live):
            seat = self._end.seats[place]
            cards = (seat.cards if seat.live else seat.as_seen)[:count]
            if place not in self._tabled:
                self._write(seat, f"sm {_joined(cards)}")
            if UNSEEN not in cards:
                self._tabled.add(place)

    def _write_showdown(self) -> None:
        end = self._end
        if end.live_count == 1 and not self._mucks:
            return
        has_new_down_card = "down" in end.this_street.hole and not end.board
        for seat in end.clockwise_from(end.round.shows_first or 0):
            if seat.live and (has_new_down_card or seat.place not in self._tabled):
                self._write(seat, f"sm {_joined(seat.cards)}")
        for seat in self._mucks:
            self._write(seat, "sm")


def _joined(cards: Iterable[Card]) -> str:
    return "".join(cards)
