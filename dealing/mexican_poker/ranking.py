"""Defines the 41-card deck, in which a flush beats a full house, and what the joker is worth."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from dealing.cards import JOKER, SUITS
from dealing.mexican_poker import rule_book
from dealing.phrases import Phrase
from dealing.poker.hand_names import best_seats
from dealing.poker.ranking import (
    ACE,
    FLUSHES,
    JOKER_WEIGHT,
    Cards,
    Deck,
    High,
    Strength,
    suits_and_ranks,
)
from dealing.refusals import Rule
from dealing.ui.showdowns import ShowdownHand

DECK = Deck("234567JQKA", joker=True)

_KINDS = (
    *("high_card", "one_pair", "two_pair", "three_of_a_kind", "straight", "full_house", "flush"),
    *("four_of_a_kind", "straight_flush", "royal_flush", "five_of_a_kind"),
)
_COMPLETED = ("straight", "flush", "straight_flush", "royal_flush")
_FOUR_SUITED = {4 * 8**suit for suit in range(len(SUITS))}


class WithTheJoker(High, frozen=True):
    """A joker that was due face down is any card. Otherwise it is an ace, or completes a hand."""

    @cached_property
    def with_joker(self) -> Callable[[int, bool, bool], Strength]:
        return cache(self._with_joker)

    def rank(self, cards: Cards, *, wild: bool = False) -> Strength:
        suits, ranks = suits_and_ranks(cards)
        if ranks < JOKER_WEIGHT:
            return self.natural(ranks, suits in FLUSHES)
        return self.with_joker(ranks - JOKER_WEIGHT, suits in _FOUR_SUITED, wild)

    def _rank_board(self, ranks: int, wild: bool) -> Strength:
        if ranks < JOKER_WEIGHT:
            return self.grouped(ranks)
        others = ranks - JOKER_WEIGHT
        return max(self.grouped(others + 8**rank) for rank in (DECK.heights if wild else [ACE]))

    def explain(self, hands: Sequence[ShowdownHand]) -> tuple[Rule, list[Phrase]]:
        other_way = [replace(hand, wild=not hand.wild) for hand in hands]
        joker_decides = self._winners(other_way) != self._winners(hands)
        notes = [_joker_note(hand) for hand in hands if JOKER in hand.cards]
        return rule_book.JOKER if joker_decides else rule_book.RANKING, notes

    def _winners(self, hands: Sequence[ShowdownHand]) -> list[int]:
        return best_seats({hand.seat: self.rank(hand.cards, wild=hand.wild) for hand in hands})

    def _with_joker(self, ranks: int, suited: bool, wild: bool) -> Strength:
        tried = ((rank, self.natural(ranks + 8**rank, suited)) for rank in DECK.heights)
        return max(hand for rank, hand in tried if wild or rank == ACE or hand.kind in _COMPLETED)


RANKING = WithTheJoker(DECK, _KINDS)


def _joker_note(hand: ShowdownHand) -> Phrase:
    if hand.wild:
        return Phrase("Seat {seat}'s joker came down, so it is any card.", seat=hand.seat)
    return Phrase(
        "Seat {seat}'s joker came up, so it is an ace, or completes a straight or a flush.",
        seat=hand.seat,
    )
