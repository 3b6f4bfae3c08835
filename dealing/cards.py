"""How cards are written. Which of them are in a deck is for each game to say."""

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
    """`Kd`, `Jk` for the joker, or `??` for a card that nobody has seen."""

    __slots__ = ()
    examples: ClassVar[tuple[str, ...]] = ("Kd", "Jk", "??")

    @classmethod
    def parse(cls, typed: str) -> "Card":
        return _CARDS.get(typed) or _respelt(typed)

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
    return all_of(*(card.in_words for card in cards))


def _respelt(typed: str) -> Card:
    lower = typed.strip().translate(_SYMBOLS).lower()
    if card := _CARDS.get(lower.replace("10", "t").capitalize()):
        return card
    if SPANISH.fullmatch(lower):
        return Card(lower)  # a real card, which the game will refuse as not in its deck
    raise ValueError(f"{typed[:20]!r} is not a card; write a rank and a suit, such as Kd, or Jk")
