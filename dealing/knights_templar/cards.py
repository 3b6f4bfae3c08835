"""Defines the Spanish pack, whose suits this game calls clans."""

from typing import Literal

from dealing.cards import SPANISH, Card
from dealing.phrases import Phrase

Clan = Literal["o", "c", "e", "b"]
CLANS: dict[str, Phrase] = {
    "o": Phrase("Grand Masters"),
    "c": Phrase("Chaplains"),
    "e": Phrase("Noble Knights"),
    "b": Phrase("Sergeants"),
}


class ClanCard(Card):
    """A card is written as its number and its clan's letter, such as `1o` or `12b`."""

    __slots__ = ()
    examples = ("1o", "7c", "12b")

    @classmethod
    def parse(cls, typed: str) -> "ClanCard":
        if SPANISH.fullmatch(lower := typed.strip().lower()):
            return cls(lower)
        try:
            other = Card.parse(typed)  # a real card, which the game will refuse as not in its deck
        except ValueError:
            problem = "is not a card; write a number and a clan, such as 1o or 12b"
            raise ValueError(f"{typed[:20]!r} {problem}") from None
        return cls(other.replace("c", "♣"))  # so that a club is not read as a Chaplain

    @property
    def number(self) -> int:
        return int(self[:-1])

    @property
    def clan(self) -> str:
        return self[-1]

    @property
    def in_words(self) -> Phrase:
        if not SPANISH.fullmatch(self):
            return Card.parse(self).in_words
        return Phrase("the {number} of {clan}", number=self.number, clan=CLANS[self.clan])


_LONG = tuple(ClanCard(f"{number}{clan}") for clan in CLANS for number in range(1, 13))
PACKS = {40: tuple(card for card in _LONG if card.number not in (8, 9)), 48: _LONG}
