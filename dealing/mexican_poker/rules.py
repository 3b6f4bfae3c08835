"""Defines the rules that a table chooses: its stakes, betting structure and collection."""

from typing import Annotated, Literal

import msgspec

from dealing.fields import Cents, PositiveCents, Unreadable
from dealing.game import Setting
from dealing.phrases import Money, Phrase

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
            raise Unreadable(Phrase("Is missing; a limit game needs it"), "big_bet")
        if self.big_bet is not None and self.big_bet < self.small_bet:
            raise Unreadable(Phrase("Is less than the small bet"), "big_bet")
        for name in ("small_bet", "big_bet", "ante", "collection"):
            if (getattr(self, name) or 0) % self.chip:
                raise Unreadable(
                    Phrase("Is not a multiple of the chip, {chip}", chip=Money(self.chip)), name
                )

    @property
    def is_limit(self) -> bool:
        return self.structure == "limit"

    def sizes(self, street: int) -> tuple[int, ...]:
        """Return the bet sizes with which a limit street begins, smallest first."""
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


SETTINGS = (
    Setting(
        "structure",
        Phrase("Betting"),
        choices=[("limit", Phrase("Limit")), ("no_limit", Phrase("No-limit"))],
    ),
    Setting("small_bet", Phrase("Small bet"), is_money=True),
    Setting("big_bet", Phrase("Big bet"), is_money=True),
    Setting("ante", Phrase("Ante"), is_money=True),
    Setting("chip", Phrase("Smallest chip"), is_money=True),
    Setting("max_raises", Phrase("Raises on a street")),
    Setting(
        "street_limits",
        Phrase("Bets, street by street"),
        choices=[
            (["either", "small", "big", "big"], Phrase("Either, small, big, big")),
            (["small", "small", "big", "big"], Phrase("Small, small, big, big")),
            (["either"] * 4, Phrase("Either, on every street")),
        ],
    ),
    Setting(
        "first_card",
        Phrase("First card"),
        choices=[("down", Phrase("Face down")), ("up", Phrase("Face up"))],
    ),
)
