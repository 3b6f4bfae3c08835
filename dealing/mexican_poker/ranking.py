"""Defines the deck, and ranks hands and boards.

A set of ranks is one integer with three bits for each rank, so that ranking is a sum and a lookup.
Each distinct set is ranked once and then cached.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from dealing.cards import JOKER, SUITS, UNSEEN, Card

RANKS = "234567JQKA"
ACE = len(RANKS) - 1
DECK = (*(Card.parse(rank + suit) for suit in SUITS for rank in RANKS), JOKER)

HEIGHT = {card: ACE if card == JOKER else RANKS.index(card[0]) for card in DECK}
"""This is the height of each single card. The joker counts as an ace."""

BIT = {UNSEEN: 0} | {card: 1 << bit for bit, card in enumerate(DECK)}

JOKER_WEIGHT = 8 ** len(RANKS)
WEIGHT = {UNSEEN: 0} | {card: JOKER_WEIGHT if card == JOKER else 8 ** HEIGHT[card] for card in DECK}
"""This is what each card adds to a set of ranks."""

_SUITED = 8 * JOKER_WEIGHT
"""From this bit up, three bits for each suit count that suit's cards."""
_with_suit = {
    card: WEIGHT[card] + (0 if card == JOKER else _SUITED * 8 ** [*SUITS].index(card[1]))
    for card in DECK
}.__getitem__
_FOUR_SUITED, _FIVE_SUITED = ({n * 8**suit for suit in range(len(SUITS))} for n in (4, 5))
_STRAIGHTS = {
    sum(8 ** (rank % len(RANKS)) for rank in range(top - 4, top + 1)): top
    for top in range(3, ACE + 1)
}


class Kind(IntEnum):
    high_card = 0
    one_pair = 1
    two_pair = 2
    three_of_a_kind = 3
    straight = 4
    full_house = 5
    flush = 6
    four_of_a_kind = 7
    straight_flush = 8
    royal_flush = 9
    five_of_a_kind = 10


class Strength(NamedTuple):
    """Strengths compare as hands do. `ranks` are indexes into `RANKS`, the deciding one first."""

    kind: Kind
    ranks: tuple[int, ...]


_BY_GROUPS = {
    (): Kind.high_card,
    (2,): Kind.one_pair,
    (2, 2): Kind.two_pair,
    (3,): Kind.three_of_a_kind,
    (3, 2): Kind.full_house,
    (4,): Kind.four_of_a_kind,
    (5,): Kind.five_of_a_kind,
}
_COMPLETED = (Kind.straight, Kind.flush, Kind.straight_flush, Kind.royal_flush)


def ranks_of(cards: tuple[Card, ...]) -> int:
    return sum(map(WEIGHT.__getitem__, cards))


def highest(ranks: int) -> int:
    """Return the height of the highest card in a set of ranks, or -1 if it is empty."""
    return (ranks.bit_length() - 1) // 3 if ranks < JOKER_WEIGHT else ACE


def rank_hand(cards: tuple[Card, ...], *, wild: bool) -> Strength:
    """Rank five cards. `wild` says that the joker, if it is among them, was due face down."""
    suits, ranks = divmod(sum(map(_with_suit, cards)), _SUITED)
    if ranks < JOKER_WEIGHT:
        return _natural(ranks, suits in _FIVE_SUITED)
    return _with_joker(ranks - JOKER_WEIGHT, suits in _FOUR_SUITED, wild)


@cache
def rank_board(ranks: int, wild: bool) -> Strength:
    """Rank a seat's up cards, which make no straight or flush."""
    if ranks < JOKER_WEIGHT:
        return _grouped(ranks)
    ranks -= JOKER_WEIGHT
    return _wild_board(ranks) if wild else _grouped(ranks + 8**ACE)


@cache
def _grouped(ranks: int) -> Strength:
    counts = [(ranks >> 3 * rank & 7, rank) for rank in range(len(RANKS))]
    groups = sorted(counts, reverse=True)
    kind = _BY_GROUPS[tuple(count for count, _ in groups if count > 1)]
    return Strength(kind, tuple(rank for count, rank in groups for _ in range(count)))


def _wild_board(ranks: int) -> Strength:
    return max(_grouped(ranks + 8**rank) for rank in range(len(RANKS)))


@cache
def _natural(ranks: int, suited: bool) -> Strength:
    grouped = _grouped(ranks)
    if (top := _STRAIGHTS.get(ranks)) is not None:
        if not suited:
            return Strength(Kind.straight, (top,))
        return Strength(Kind.royal_flush if top == ACE else Kind.straight_flush, (top,))
    if suited and grouped.kind is Kind.high_card:
        return Strength(Kind.flush, grouped.ranks)
    return grouped


@cache
def _with_joker(ranks: int, suited: bool, wild: bool) -> Strength:
    candidates = ((rank, _natural(ranks + 8**rank, suited)) for rank in range(len(RANKS)))
    return max(hand for rank, hand in candidates if wild or rank == ACE or hand.kind in _COMPLETED)
