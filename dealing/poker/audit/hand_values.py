"""Ranks a hand by brute force, independently of the engine's ranking."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from dealing.findings import Json

RANKS = "23456789TJQKA"
SUITS = "cdhs"

HIGH, PAIR, PAIRS, THREE, STRAIGHT, FLUSH, FULL, FOUR, STRAIGHT_FLUSH, FIVE = range(10)
_GROUPS = {
    (5,): FIVE,
    (4, 1): FOUR,
    (3, 2): FULL,
    (3, 1, 1): THREE,
    (2, 2, 1): PAIRS,
    (2, 1, 1, 1): PAIR,
}


class HandValues:
    """Gives hands of one variant their values, as lists. The greater list wins."""

    def __init__(self, variant: Json) -> None:
        self.variant = variant
        self.ranks = [rank for rank in RANKS if rank + "c" in variant["deck"]]

    def height(self, card: str) -> int:
        return self.ranks.index(card[0])

    def five(self, hand: Sequence[str], *, wild: bool) -> list[int]:
        """Return the value of five cards for high. `wild` is for a variant with a joker."""
        counts = Counter(map(self.height, hand))
        ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
        if len(ranks) < 5:
            return [_GROUPS[tuple(counts[rank] for rank in ranks)], *ranks]
        straight = ranks[:1] if ranks[0] - ranks[4] == 4 else []
        if ranks == [len(self.ranks) - 1, 3, 2, 1, 0]:
            straight = [3]  # the ace is low
        if len({card[1] for card in hand}) == 1:
            return [STRAIGHT_FLUSH, *straight] if straight else [FLUSH, *ranks]
        return [STRAIGHT, *straight] if straight else [HIGH, *ranks]

    def winners(self, hands: Sequence[Json], board: Sequence[str]) -> list[list[int]]:
        """Return the seats that win high and, if any do, those that win low.

        Each hand has a `seat`, its `cards`, and perhaps `wild`. Odd chips go in the order returned.
        """
        fives = {hand["seat"]: self._fives(hand["cards"], board) for hand in hands}
        wild = {hand["seat"]: hand.get("wild", False) for hand in hands}
        high = _best({s: max(self.five(one, wild=wild[s]) for one in fives[s]) for s in fives})
        low = _best({s: max(map(_low, fives[s])) for s in fives if self.variant["has_low"]})
        if self.variant["odd_chips_by_suit"]:
            cards = {hand["seat"]: hand["cards"] for hand in hands}
            high.sort(key=lambda seat: max(_by_suit(cards[seat], RANKS)), reverse=True)
            low.sort(key=lambda seat: min(_by_suit(cards[seat], "A" + RANKS)))
        return [high, low] if low else [high]

    def _fives(self, own: Sequence[str], board: Sequence[str]) -> list[tuple[str, ...]]:
        fives, exactly = combinations([*own, *board], 5), self.variant["from_hole"]
        return [five for five in fives if exactly in (None, len(set(five) & set(own)))]


def _low(cards: Sequence[str]) -> list[int]:
    """Return the value of five cards for low, which is empty if they are no eight or better."""
    pips = {"A2345678".find(card[0]) for card in cards}
    return [] if -1 in pips or len(pips) < 5 else [-pip for pip in sorted(pips, reverse=True)]


def _best(values: dict[int, list[int]]) -> list[int]:
    return [seat for seat, value in values.items() if value and value == max(values.values())]


def _by_suit(cards: Sequence[str], ranks: str) -> list[tuple[int, int]]:
    return [(ranks.index(card[0]), SUITS.index(card[1])) for card in cards]
