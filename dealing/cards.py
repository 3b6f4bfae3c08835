"""Defines how cards are written and parsed. Each game says which cards are in its deck."""

import re
from collections.abc import Iterable
from typing import ClassVar

from dealing.fields import Text
from dealing.phrases import Phrase, all_of

RANKS = {
    "2": Phrase("the two"),
    "3": Phrase("the three"),
    "4": Phrase("the four"),
    "5": Phrase("the five"),
    "6": Phrase("the six"),
    "7": Phrase("the seven"),
    "8": Phrase("the eight"),
    "9": Phrase("the nine"),
    "T": Phrase("the ten"),
    "J": Phrase("the jack"),
    "Q": Phrase("the queen"),
    "K": Phrase("the king"),
    "A": Phrase("the ace"),
}
SUITS = {
    "c": Phrase("clubs"),
    "d": Phrase("diamonds"),
    "h": Phrase("hearts"),
    "s": Phrase("spades"),
}

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
SPANISH = re.compile(r"([1-9]|1[0-2])[oceb]")


class Card(Text):
    """A card is written like `Kd`. The joker is `Jk`, and a card that nobody has seen is `??`."""

    __slots__ = ()
    examples: ClassVar[tuple[str, ...]] = ("Kd", "Jk", "??")

    @classmethod
    def parse(cls, typed: str) -> "Card":
        return _CARDS.get(typed) or _parse_other_spelling(typed)

    @property
    def in_words(self) -> Phrase:
        if self == JOKER:
            return Phrase("the joker")
        if self == UNSEEN:
            return Phrase("a card")
        if self not in _CARDS:
            return Phrase("the {card}", card=str(self))
        return Phrase("{rank} of {suit}", rank=RANKS[self[0]], suit=SUITS[self[1]])


JOKER = Card("Jk")
UNSEEN = Card("??")
_CARDS: dict[str, Card] = {
    card: card for card in (JOKER, UNSEEN, *(Card(r + s) for r in RANKS for s in SUITS))
}


def cards_named(cards: Iterable[Card]) -> object:
    """Return the cards as a list in words, such as "the two of clubs and the joker"."""
    return all_of(*(card.in_words for card in cards))


def _parse_other_spelling(typed: str) -> Card:
    """Parse a card that was typed in upper or lower case, with a suit symbol, or with 10 for T."""
    lower = typed.strip().translate(_SYMBOLS).lower()
    if card := _CARDS.get(lower.replace("10", "t").capitalize()):
        return card
    if SPANISH.fullmatch(lower):
        return Card(lower)  # a real card, which the game will refuse as not in its deck
    raise ValueError(f"{typed[:20]!r} is not a card; write a rank and a suit, such as Kd, or Jk")
