"""Defines decks, and ranks hands and boards.

A set of ranks is one integer with three bits for each rank, so that ranking is a sum and a lookup.
Each distinct set is ranked once and then cached.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import msgspec

from dealing.cards import JOKER, SUITS, UNSEEN, Card
from dealing.frozen_dict import FrozenDict
from dealing.phrases import Phrase
from dealing.poker import rule_book
from dealing.refusals import Rule
from dealing.ui.showdowns import ShowdownHand

RANKS = "23456789TJQKA"
ACE = len(RANKS) - 1
CARDS_IN_A_HAND = 5
KINDS = (
    *("high_card", "one_pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house"),
    *("four_of_a_kind", "straight_flush", "royal_flush"),
)
"""These are the kinds of hand in their usual order, weakest first."""

Cards = tuple[Card, ...]


class Deck(msgspec.Struct, frozen=True, dict=True):
    """A deck has these ranks in four suits, and perhaps the joker."""

    ranks: str = RANKS
    joker: bool = False

    @cached_property
    def cards(self) -> Cards:
        natural = (Card.parse(rank + suit) for suit in SUITS for rank in self.ranks)
        return (*natural, *[JOKER] * self.joker)

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """Return the deck's ranks as indexes into `RANKS`."""
        return tuple(map(RANKS.index, self.ranks))

    @cached_property
    def bits(self) -> FrozenDict[Card, int]:
        """Return a bit for each card, so that a set of cards is the sum of their bits."""
        return FrozenDict({UNSEEN: 0} | {card: 1 << bit for bit, card in enumerate(self.cards)})


FULL_DECK = Deck()

JOKER_WEIGHT = 8 ** len(RANKS)
WEIGHT = {UNSEEN: 0, JOKER: JOKER_WEIGHT} | {c: 8 ** RANKS.index(c[0]) for c in FULL_DECK.cards}
"""This is what each card adds to a set of ranks."""

_SUITED: int = 8 * JOKER_WEIGHT
"""From this bit up, three bits for each suit count that suit's cards."""
_with_suit = (
    WEIGHT | {c: WEIGHT[c] + _SUITED * 8 ** [*SUITS].index(c[1]) for c in FULL_DECK.cards}
).__getitem__
FLUSHES = {CARDS_IN_A_HAND * 8**suit for suit in range(len(SUITS))}
_BY_GROUPS = {
    (): "high_card",
    (2,): "one_pair",
    (2, 2): "two_pair",
    (3,): "three_of_a_kind",
    (3, 2): "full_house",
    (4,): "four_of_a_kind",
    (5,): "five_of_a_kind",
}


class Strength(NamedTuple):
    """Strengths compare as hands do. `ranks` are indexes into `RANKS`, the deciding one first."""

    order: tuple[int, ...]
    kind: str
    ranks: tuple[int, ...]


class Best(msgspec.Struct, frozen=True):
    """These are the five cards that a seat plays, and their strength."""

    strength: Strength
    cards: Cards


class Ranking(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """A ranking finds a seat's best five cards, with exactly `from_hole` of its own if given."""

    from_hole: int | None = None

    def rank(self, cards: Cards, *, wild: bool = False) -> Strength | None:
        """Rank five cards, or return None if they do not qualify. `wild` is about a joker."""
        raise NotImplementedError

    def suit_order(self, cards: Iterable[Card]) -> tuple[int, int]:
        """Return a key by which the seat that wins a tie by suit comes first."""
        raise NotImplementedError

    @cached_property
    def best(self) -> Callable[[Cards, Cards, bool], Best | None]:
        """Return the function that finds the best hand, given its own cards, the board and `wild`.

        A showdown asks for each hand several times: for the pots, the result and the view.
        """
        return lru_cache(64)(self._best)

    def _best(self, hole: Cards, board: Cards, wild: bool) -> Best | None:
        fives: Iterable[Cards] = combinations(hole + board, CARDS_IN_A_HAND)
        if self.from_hole:
            shared = list(combinations(board, CARDS_IN_A_HAND - self.from_hole))
            fives = (own + rest for own in combinations(hole, self.from_hole) for rest in shared)
        top, cards = None, hole
        for five in fives:
            strength = self.rank(five, wild=wild)
            if strength and (top is None or strength > top):
                top, cards = strength, five
        return top and Best(top, cards)


class High(Ranking, frozen=True):
    """The high hand wins, by `kinds`. Straights skip any rank that the deck lacks."""

    deck: Deck = FULL_DECK
    kinds: tuple[str, ...] = KINDS

    @cached_property
    def natural(self) -> Callable[[int, bool], Strength]:
        """Return the function that ranks a set of five ranks, which may be of one suit."""
        return cache(self._natural)

    @cached_property
    def grouped(self) -> Callable[[int], Strength]:
        """Return the function that ranks a set of ranks by its pairs and high cards alone."""
        return cache(self._grouped)

    @cached_property
    def rank_board(self) -> Callable[[int, bool], Strength]:
        """Return the function that ranks a seat's up cards, which make no straight or flush."""
        return cache(self._rank_board)

    @cached_property
    def _straights(self) -> dict[int, int]:
        in_a_row = [ACE, *self.deck.heights]
        runs = (in_a_row[low : low + CARDS_IN_A_HAND] for low in range(len(in_a_row) - 4))
        return {sum(8**rank for rank in run): run[-1] for run in runs}

    def rank(self, cards: Cards, *, wild: bool = False) -> Strength:
        suits, ranks = suits_and_ranks(cards)
        return self.natural(ranks, suits in FLUSHES)

    def suit_order(self, cards: Iterable[Card]) -> tuple[int, int]:
        rank, suit = max(map(by_rank_and_suit, cards), default=(-1, -1))
        return -rank, -suit

    def explain(self, hands: Sequence[ShowdownHand]) -> tuple[Rule, list[Phrase]]:
        """Return the rule that decides between these hands, and any notes on how they play."""
        notes = [Phrase("Each hand plays exactly {count} of its own cards.", count=self.from_hole)]
        return rule_book.RANKING, notes if self.from_hole else []

    def _rank_board(self, ranks: int, wild: bool) -> Strength:
        return self.grouped(ranks)

    def _strength(self, kind: str, ranks: tuple[int, ...]) -> Strength:
        return Strength((self.kinds.index(kind), *ranks), kind, ranks)

    def _grouped(self, ranks: int) -> Strength:
        groups = sorted(((ranks >> 3 * rank & 7, rank) for rank in range(len(RANKS))), reverse=True)
        five = tuple(rank for count, rank in groups for _ in range(count))[:CARDS_IN_A_HAND]
        return self._strength(_BY_GROUPS[tuple(n for n in Counter(five).values() if n > 1)], five)

    def _natural(self, ranks: int, suited: bool) -> Strength:
        grouped = self.grouped(ranks)
        if (top := self._straights.get(ranks)) is not None:
            if not suited:
                return self._strength("straight", (top,))
            return self._strength("royal_flush" if top == ACE else "straight_flush", (top,))
        if suited and grouped.kind == "high_card":
            return self._strength("flush", grouped.ranks)
        return grouped


class Low(Ranking, frozen=True):
    """The lowest five different ranks win, if none is above the eight. The ace is low."""

    def rank(self, cards: Cards, *, wild: bool = False) -> Strength | None:
        return _LOWS.get(ranks_of(cards))

    def suit_order(self, cards: Iterable[Card]) -> tuple[int, int]:
        return min(
            (-1 if rank == ACE else rank, suit) for rank, suit in map(by_rank_and_suit, cards)
        )


_LOW_RANKS = [RANKS.index(rank) for rank in "8765432A"]
_LOWS = {
    sum(8**rank for rank in low): Strength(tuple(map(_LOW_RANKS.index, low)), "low", low)
    for low in combinations(_LOW_RANKS, CARDS_IN_A_HAND)
}


def ranks_of(cards: Iterable[Card]) -> int:
    return sum(map(WEIGHT.__getitem__, cards))


def suits_and_ranks(cards: Iterable[Card]) -> tuple[int, int]:
    """Return the cards' suits and their ranks, each as a set of three bits apiece."""
    return divmod(sum(map(_with_suit, cards)), _SUITED)


def highest(ranks: int) -> int:
    """Return the highest rank in a set, or -1 if it is empty. The joker counts as an ace."""
    return (ranks.bit_length() - 1) // 3 if ranks < JOKER_WEIGHT else ACE


def by_rank_and_suit(card: Card) -> tuple[int, int]:
    """Return a key that orders single cards: ace high, then clubs, diamonds, hearts, spades."""
    return RANKS.index(card[0]), [*SUITS].index(card[1])
