"""Defines the rules and the state of a round of Cassino."""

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
    """Return the card's number, or 0 for a face card."""
    return NUMBERS.get(card[0], 0)


class Pile(NamedTuple):
    """A pile is a build, or a loose card, which has no owner."""

    cards: tuple[Card, ...]
    value: int
    owner: int | None = None
    is_multiple: bool = False
    just_merged: bool = False


def loose(card: Card) -> Pile:
    """Return the pile of one card that lies on the table and is in no build."""
    return Pile((card,), number_of(card))


class Promise(NamedTuple):
    """A promise is a builder's claim to hold a card of this value."""

    made_by: PlayerMove
    value: int


class CassinoRound(Round, kw_only=True):
    rules: CassinoRules
    held: FrozenDict[int, int]
    """This is the number of cards in each seat's hand."""
    taken: FrozenDict[int, tuple[Card, ...]]
    layout: tuple[Card, ...] = ()
    table: tuple[Pile, ...] = ()
    sweeps: tuple[int, ...] = ()
    """This lists the seat that made each sweep."""
    last_captor: int | None = None
    left_over: tuple[Card, ...] = ()
    """These cards lay on the table after the last turn."""
    promises: tuple[Promise, ...] = ()
    dead_cards: int = 0
    """This many cards were dealt to seats that are out, and so will never be played."""

    @property
    def seen(self) -> list[Card]:
        groups = (*(pile.cards for pile in self.table), *self.taken.values())
        return [card for cards in groups for card in cards]

    @property
    def deals(self) -> int:
        """Return how many deals of four cards the round has."""
        return TURNS // (HAND * len(self.seats))

    @property
    def deal(self) -> int:
        """Return the number of the current deal, from 1."""
        dealt = self.plays + self.dead_cards + sum(self.held.values())
        return dealt // (HAND * len(self.seats))

    @property
    def is_newly_dealt(self) -> bool:
        return self.deal > 1 and all(self.held[seat] == HAND for seat in self.live)


def new_round(rules: CassinoRules, entrants: Sequence[Entrant]) -> CassinoRound:
    seats = [entrant.seat for entrant in entrants]
    return CassinoRound(
        rules=rules,
        seats=tuple(entrants),
        held=FrozenDict(dict.fromkeys(seats, HAND)),
        taken=FrozenDict(dict.fromkeys(seats, ())),
    )
