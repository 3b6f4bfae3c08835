"""Defines the rules that a table chooses: its stakes, its collection and its house options."""

from typing import Annotated, Literal

import msgspec

from dealing.fields import Cents, Name, PositiveCents, Unreadable
from dealing.phrases import Money, Phrase

Limit = Literal["either", "small", "big"]
_AMOUNTS = ("small_bet", "big_bet", "ante", "collection", "min_buy_in", "max_buy_in")
_LIMITS = {"either": Phrase("either"), "small": Phrase("small"), "big": Phrase("big")}
_OPTIONS = {
    "down": Phrase("first card down"),
    "up": Phrase("first card up"),
    "in_turn": Phrase("turning up in turn"),
    "before_street": Phrase("turning up before the street"),
    "out_of_play": Phrase("premature card out of play"),
    "reshuffled": Phrase("premature card reshuffled"),
}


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
    turn_up: Literal["before_street", "in_turn"] = "before_street"
    heads_up_cap: bool = False
    max_players: Annotated[int, msgspec.Meta(ge=2, le=8)] = 7
    premature_card: Literal["out_of_play", "reshuffled"] = "out_of_play"
    first_button: Literal["highest_seat", "lowest_seat"] = "highest_seat"
    min_buy_in: PositiveCents | None = None
    max_buy_in: PositiveCents | None = None
    approval_number: Name | None = None

    def __post_init__(self) -> None:
        if self.is_limit and self.big_bet is None:
            raise Unreadable(Phrase("Is missing; a limit game needs it"), "big_bet")
        if self.big_bet is not None and self.big_bet < self.small_bet:
            raise Unreadable(Phrase("Is less than the small bet"), "big_bet")
        if self.max_buy_in and self.max_buy_in < (self.min_buy_in or 0):
            raise Unreadable(Phrase("Is less than the least buy-in"), "max_buy_in")
        for name in _AMOUNTS:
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

    @property
    def details(self) -> list[Phrase]:
        """Return the rules that `in_words` leaves out, for a report."""
        second, third, fourth, fifth = (_LIMITS[limit] for limit in self.street_limits)
        cap = Phrase("max raises {count}", count=self.max_raises)
        parts = [
            Phrase(
                "street limits {second}/{third}/{fourth}/{fifth}",
                second=second,
                third=third,
                fourth=fourth,
                fifth=fifth,
            ),
            Phrase("{cap}, also heads-up", cap=cap) if self.heads_up_cap else cap,
            Phrase("chip {amount}", amount=Money(self.chip)),
            *(_OPTIONS[one] for one in (self.first_card, self.turn_up, self.premature_card)),
            Phrase("up to {count} players", count=self.max_players),
        ]
        if self.min_buy_in:
            parts.append(Phrase("least buy-in {amount}", amount=Money(self.min_buy_in)))
        if self.max_buy_in:
            parts.append(Phrase("greatest buy-in {amount}", amount=Money(self.max_buy_in)))
        return parts
