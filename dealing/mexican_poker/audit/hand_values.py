"""Ranks a hand by brute force, independently of the engine's ranking."""

from collections import Counter
from collections.abc import Sequence

RANKS = "234567JQKA"
NATURAL = [rank + suit for rank in RANKS for suit in "cdhs"]

_HIGH, _PAIR, _PAIRS, _THREE, _STRAIGHT, _FULL, _FLUSH, _FOUR, _STRAIGHT_FLUSH, _FIVE = range(10)
_GROUPS = {
    (5,): _FIVE,
    (4, 1): _FOUR,
    (3, 2): _FULL,
    (3, 1, 1): _THREE,
    (2, 2, 1): _PAIRS,
    (2, 1, 1, 1): _PAIR,
}


def height(card: str) -> int:
    """Return a card's rank as a number. The joker counts as an ace."""
    return RANKS.index("A" if card == "Jk" else card[0])


def worth(cards: Sequence[str], *, wild: bool) -> list[int]:
    """Return the value of five cards as a list. The greater list wins."""
    if "Jk" not in cards:
        return _natural(cards)
    rest = [card for card in cards if card != "Jk"]
    tried = ((card, _natural([*rest, card])) for card in NATURAL)
    completes = (_STRAIGHT, _FLUSH, _STRAIGHT_FLUSH)
    return max(value for card, value in tried if wild or card[0] == "A" or value[0] in completes)


def _natural(cards: Sequence[str]) -> list[int]:
    counts = Counter(map(height, cards))
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(ranks) < 5:
        return [_GROUPS[tuple(counts[rank] for rank in ranks)], *ranks]
    straight = ranks[:1] if ranks[0] - ranks[4] == 4 else []
    if ranks == [9, 3, 2, 1, 0]:
        straight = [3]  # the ace is low
    if len({card[1] for card in cards}) == 1:
        return [_STRAIGHT_FLUSH, *straight] if straight else [_FLUSH, *ranks]
    return [_STRAIGHT, *straight] if straight else [_HIGH, *ranks]
