"""Defines the rules that a Mexican Poker table chooses, beyond those of every poker table."""

from typing import Annotated, Literal

import msgspec

from dealing.fields import PositiveCents, Unreadable
from dealing.phrases import Phrase
from dealing.poker.rules import PokerRules, PrematureCard

Limit = Literal["either", "small", "big"]
_LIMITS = {"either": Phrase("either"), "small": Phrase("small"), "big": Phrase("big")}
_OPTIONS = {
    "down": Phrase("first card down"),
    "up": Phrase("first card up"),
    "in_turn": Phrase("turning up in turn"),
    "before_street": Phrase("turning up before the street"),
    "out_of_play": Phrase("premature card out of play"),
    "reshuffled": Phrase("premature card reshuffled"),
}


class MexicanPokerRules(PokerRules, frozen=True, kw_only=True):
    structure: Literal["limit", "no_limit"] = "limit"
    small_bet: PositiveCents
    street_limits: tuple[Limit, Limit, Limit, Limit] = ("either", "small", "big", "big")
    first_card: Literal["down", "up"] = "down"
    turn_up: Literal["before_street", "in_turn"] = "before_street"
    max_players: Annotated[int, msgspec.Meta(ge=2, le=8)] = 7
    premature_card: PrematureCard = "out_of_play"

    def __post_init__(self) -> None:
        if self.is_limit and self.big_bet is None:
            raise Unreadable(Phrase("Is missing; a limit game needs it"), "big_bet")
        super().__post_init__()

    @property
    def details(self) -> list[Phrase]:
        second, third, fourth, fifth = (_LIMITS[limit] for limit in self.street_limits)
        limits = Phrase(
            "street limits {second}/{third}/{fourth}/{fifth}",
            second=second,
            third=third,
            fourth=fourth,
            fifth=fifth,
        )
        return [limits, *super().details]

    @property
    def options(self) -> list[Phrase]:
        return [_OPTIONS[one] for one in (self.first_card, self.turn_up, self.premature_card)]
