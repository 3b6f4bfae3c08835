"""A round of Cassino at one moment."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec

from dealing.cards import Card
from dealing.commands import PlayerMove
from dealing.frozen_dict import FrozenDict
from dealing.game import Entrant
from dealing.scored.round import Round, Rules

NUMBERS = {rank: number for number, rank in enumerate("A23456789T", start=1)}
DECK = tuple(Card(rank + suit) for suit in "shdc" for rank in (*NUMBERS, *"JQK"))
HAND, TURNS, HIGHEST_BUILD = 4, 48, 10


class CassinoRules(Rules, frozen=True, kw_only=True):
    target: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 21
    sweep_points: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0


def number_of(card: Card) -> int:
    """0 for a face card, which has none."""
    return NUMBERS.get(card[0], 0)


class Pile(NamedTuple):
    """A build, or a loose card, which has no owner."""

    cards: tuple[Card, ...]
    value: int
    owner: int | None = None
    is_multiple: bool = False
    just_merged: bool = False


def loose(card: Card) -> Pile:
    return Pile((card,), number_of(card))


class Promise(NamedTuple):
    """A builder's word that they hold a card of this value."""

    made_by: PlayerMove
    value: int


class CassinoRound(Round, kw_only=True):
    rules: CassinoRules
    held: FrozenDict[int, int]
    taken: FrozenDict[int, tuple[Card, ...]]
    layout: tuple[Card, ...] = ()
    table: tuple[Pile, ...] = ()
    sweeps: tuple[int, ...] = ()
    """The seat that made each."""
    last_captor: int | None = None
    left_over: tuple[Card, ...] = ()
    """What lay on the table after the last turn."""
    promises: tuple[Promise, ...] = ()

    @property
    def seen(self) -> list[Card]:
        lots = (*(pile.cards for pile in self.table), *self.taken.values())
        return [card for cards in lots for card in cards]

    @property
    def deals(self) -> int:
        return TURNS // (HAND * len(self.seats))

    @property
    def deal(self) -> int:
        return min(self.deals, 1 + self.plays // (HAND * len(self.seats)))

    @property
    def is_newly_dealt(self) -> bool:
        return 0 < self.plays < TURNS and all(count == HAND for count in self.held.values())


def new_round(rules: CassinoRules, entrants: Sequence[Entrant]) -> CassinoRound:
    seats = [entrant.seat for entrant in entrants]
    return CassinoRound(
        rules=rules,
        seats=tuple(entrants),
        held=FrozenDict(dict.fromkeys(seats, HAND)),
        taken=FrozenDict(dict.fromkeys(seats, ())),
    )
