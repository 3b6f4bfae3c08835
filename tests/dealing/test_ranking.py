"""Tests how hands and boards rank, in Mexican Poker and with a full deck."""

from collections import Counter
from itertools import combinations

import pytest

from dealing.cards import JOKER, Card
from dealing.mexican_poker.ranking import DECK, RANKING
from dealing.poker.ranking import FULL_DECK, Deck, High, Low, ranks_of

# The columns count the hands with no joker, with a wild joker, and with a face-up joker.
CENSUS = {
    "five_of_a_kind": (0, 10, 1),
    "royal_flush": (4, 20, 20),
    "straight_flush": (24, 96, 96),
    "four_of_a_kind": (360, 1440, 153),
    "flush": (980, 724, 724),
    "full_house": (2160, 1620, 468),
    "straight": (7140, 7308, 7308),
    "three_of_a_kind": (23040, 34560, 4608),
    "two_pair": (51840, 0, 8208),
    "one_pair": (322560, 45612, 43344),
    "high_card": (249900, 0, 26460),
}


def cards(written):
    return tuple(map(Card.parse, written.split()))


@pytest.mark.parametrize(
    ("column", "joker", "wild"), [(0, (), False), (1, (JOKER,), True), (2, (JOKER,), False)]
)
def test_the_census(column, joker, wild):
    hands = (natural + joker for natural in combinations(DECK.cards[:-1], 5 - len(joker)))
    counted = Counter(RANKING.rank(hand, wild=wild).kind for hand in hands)
    assert counted == Counter({kind: counts[column] for kind, counts in CENSUS.items()})


def test_hands_in_order():
    worst_first = [
        "2c 3d 4h 5s 7c", "Ac Kd Qh Js 6c", "2c 2d 3h 4s 5c", "2c 2d 3h 4s 6c", "3c 3d 2h 2s 4c",
        "2c 2d 2h 3s 4c", "Ac 2d 3h 4s 5c", "2c 3d 4h 5s 6c", "4c 5d 6h 7s Jc", "7c Jd Qh Ks Ac",
        "2c 2d 2h As Ac", "3c 3d 3h 2s 2c", "2c 3c 4c 5c 7c", "2c 2d 2h 2s 3c", "Ac 2c 3c 4c 5c",
        "6c 7c Jc Qc Kc", "7c Jc Qc Kc Ac", "2c 2d 2h 2s Jk",
    ]  # fmt: skip
    ranked = [RANKING.rank(cards(hand), wild=True) for hand in worst_first]
    assert ranked == sorted(set(ranked))


def test_boards_in_order():
    worst_first = [
        "7c", "7c 2d", "7c 3d", "4c 5c 6c 7c", "3c 4c 5c 6c 7c", "Ac", "2c 2d", "2c 2d 3c",
        "Ac Ad Kc", "3c 3d 2c 2d", "2c Jk 2d", "2c 2d 2h 2s",
    ]  # fmt: skip
    ranked = [RANKING.rank_board(ranks_of(cards(board)), True) for board in worst_first]
    assert ranked == sorted(set(ranked))


def test_a_face_up_joker_is_an_ace_on_the_board():
    joker, ace = (RANKING.rank_board(ranks_of(cards(board)), False) for board in ("Kc Jk", "Kc Ad"))
    assert joker == ace


FULL_DECK_CENSUS = {
    "royal_flush": 4,
    "straight_flush": 36,
    "four_of_a_kind": 624,
    "full_house": 3744,
    "flush": 5108,
    "straight": 10_200,
    "three_of_a_kind": 54_912,
    "two_pair": 123_552,
    "one_pair": 1_098_240,
    "high_card": 1_302_540,
}


@pytest.mark.slow
def test_the_census_of_a_full_deck():
    strengths = Counter(map(High().rank, combinations(FULL_DECK.cards, 5)))
    kinds = Counter()
    for strength in sorted(strengths, reverse=True):
        kinds[strength.kind] += strengths[strength]
    assert list(kinds.items()) == list(FULL_DECK_CENSUS.items())
    assert len(strengths) == 7462


def test_lows_in_order():
    worst_first = [
        "8c 7d 6h 5s 4c", "8c 7d 3h 2s Ac", "8c 6d 5h 4s 3c", "7c 6d 5h 4s 3c", "6c 5d 4h 3s Ac",
        "6c 4d 3h 2s Ac", "5c 4c 3c 2c Ac",
    ]  # fmt: skip
    ranked = [Low().rank(cards(hand)) for hand in worst_first]
    assert ranked == sorted(set(ranked))
    assert [Low().rank(cards(hand)) for hand in ("9c 4d 3h 2s Ac", "4c 4d 3h 2s Ac")] == [None] * 2


def test_there_are_56_lows():
    lows = {Low().rank(hand) for hand in combinations(Deck("23456789A").cards[:18], 5)}
    assert len(lows - {None}) == 56
