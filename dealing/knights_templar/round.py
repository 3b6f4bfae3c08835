"""Defines the rules and the state of one game of Knights Templar."""

from collections.abc import Sequence
from typing import Literal

from dealing.frozen_dict import FrozenDict
from dealing.game import COMPLETE, Entrant
from dealing.knights_templar.cards import PACKS, ClanCard
from dealing.scored.round import Round, Rules

HAND = 4
# These are the numbers of the cards that have a power.
SKIPS, DRAWS_TWO, NAMES_A_CLAN, RUNS = 1, 2, 7, 10


class KnightsTemplarRules(Rules, frozen=True, kw_only=True):
    pack: Literal[40, 48] = 40


class TemplarRound(Round, kw_only=True):
    rules: KnightsTemplarRules
    counts: FrozenDict[int, int]
    """This is the number of cards in each seat's hand."""
    stock: int
    pile: tuple[ClanCard, ...] = ()
    clan: str | None = None
    owed: int = 0
    """The seat whose turn it is must draw this many cards, or play a 2."""
    reshuffles: int = 0

    @property
    def pack(self) -> tuple[ClanCard, ...]:
        return PACKS[self.rules.pack]

    @property
    def winner(self) -> int | None:
        if self.phase != COMPLETE:
            return None
        if len(self.live) == 1:
            return self.live[0]
        return next((seat for seat, count in self.counts.items() if not count), self.summary_winner)

    @property
    def due_to_draw(self) -> int:
        """Return how many cards the seat whose turn it is would draw."""
        return self.owed or 1

    @property
    def must_reshuffle(self) -> bool:
        """Return whether a draw by the seat whose turn it is needs a reshuffle."""
        return self.stock < self.due_to_draw and len(self.pile) > 1

    def left_of(self, seat: int) -> int:
        """Return the next live seat clockwise from this one."""
        order, live = self.order, self.live
        after = order.index(seat) + 1
        return next(other for other in order[after:] + order[:after] if other in live)


def new_round(rules: KnightsTemplarRules, entrants: Sequence[Entrant]) -> TemplarRound:
    counts = FrozenDict({entrant.seat: HAND for entrant in entrants})
    stock = rules.pack - HAND * len(entrants)
    return TemplarRound(rules=rules, seats=tuple(entrants), counts=counts, stock=stock)
