"""What a table chooses: stakes, structure and fees."""

from typing import Annotated, Literal

import msgspec

from dealing.fields import Cents, PositiveCents, Unreadable
from dealing.words import Money, Phrase

Limit = Literal["either", "small", "big"]


class MexicanPokerRules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    structure: Literal["limit", "no_limit"] = "limit"
    small_bet: PositiveCents
    big_bet: PositiveCents | None = None
    street_limits: tuple[Limit, Limit, Limit, Limit] = ("either", "small", "big", "big")
    max_raises: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 3
    ante: Cents = 0
    collection: Cents = 0
    chip: PositiveCents = 100
    first_card: Literal["down", "up"] = "down"

    def __post_init__(self) -> None:
        if self.is_limit and self.big_bet is None:
            raise Unreadable("Is missing; a limit game needs it", "big_bet")
        if self.big_bet is not None and self.big_bet < self.small_bet:
            raise Unreadable("Is less than small_bet", "big_bet")
        for name in ("small_bet", "big_bet", "ante", "collection"):
            if (getattr(self, name) or 0) % self.chip:
                raise Unreadable(f"Is not a multiple of the chip, {self.chip}", name)

    @property
    def is_limit(self) -> bool:
        return self.structure == "limit"

    def sizes(self, street: int) -> tuple[int, ...]:
        """The bet sizes with which a limit street begins, smallest first."""
        small, big = self.small_bet, self.big_bet or self.small_bet
        limit = self.street_limits[street - 2]
        if limit == "either" and small != big:
            return small, big
        return (big,) if limit == "big" else (small,)

    @property
    def in_words(self) -> Phrase:
        small = Money(self.small_bet)
        if self.is_limit:
            stakes = Phrase("{small}/{big} limit", small=small, big=Money(self.big_bet or small))
        else:
            stakes = Phrase("No-limit, least bet {small}", small=small)
        return Phrase("{stakes}, ante {ante}", stakes=stakes, ante=Money(self.ante))
