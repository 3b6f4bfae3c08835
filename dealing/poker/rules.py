"""Defines the rules that a poker table chooses: its stakes, its collection and its options."""

from typing import Annotated, ClassVar, Literal

import msgspec

from dealing.fields import Cents, Name, PositiveCents, Unreadable
from dealing.phrases import Money, Phrase

Structure = Literal["limit", "pot_limit", "no_limit"]
PrematureCard = Literal["out_of_play", "reshuffled"]
SubstantialAction = Literal["two_actions", "two_with_chips_or_three"]
OutOfTurn = Literal["binds", "binds_if_acted_on"]
Undercall = Literal["withdrawn_if_unaware", "binds_heads_up_or_on_a_bet"]
ShortForcedBet = Literal["call_in_full", "call_as_posted"]


class PokerRules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Every variant has these rules. It offers a choice of a property by making that a field."""

    amounts: ClassVar[tuple[str, ...]] = (
        *("small_bet", "big_bet", "ante", "collection", "min_buy_in", "max_buy_in"),
    )
    """These fields must be whole chips."""

    structure: Structure = "limit"
    small_bet: PositiveCents | None = None
    big_bet: PositiveCents | None = None
    max_raises: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 3
    ante: Cents = 0
    collection: Cents = 0
    chip: PositiveCents = 100
    heads_up_cap: bool = False
    max_players: Annotated[int, msgspec.Meta(ge=2, le=8)] = 8
    first_button: Literal["highest_seat", "lowest_seat"] = "highest_seat"
    min_buy_in: PositiveCents | None = None
    max_buy_in: PositiveCents | None = None
    approval_number: Name | None = None

    def __post_init__(self) -> None:
        small, big = self.bet_sizes
        if big < small:
            raise Unreadable(Phrase("Is less than the small bet"), "big_bet")
        if self.max_buy_in and self.max_buy_in < (self.min_buy_in or 0):
            raise Unreadable(Phrase("Is less than the least buy-in"), "max_buy_in")
        for name in self.amounts:
            if (getattr(self, name) or 0) % self.chip:
                raise Unreadable(
                    Phrase("Is not a multiple of the chip, {chip}", chip=Money(self.chip)), name
                )

    @property
    def is_limit(self) -> bool:
        return self.structure == "limit"

    @property
    def bet_sizes(self) -> tuple[int, int]:
        """Return the small bet, which is also the least bet outside limit, and the big bet."""
        small = self.small_bet or self.big_blind
        return small, self.big_bet or 2 * small

    @property
    def small_blind(self) -> int:
        return 0

    @property
    def big_blind(self) -> int:
        return 0

    @property
    def bring_in(self) -> int:
        return 0

    @property
    def straddle(self) -> str:
        return "none"

    @property
    def premature_card(self) -> PrematureCard:
        return "reshuffled"

    @property
    def substantial_action(self) -> SubstantialAction:
        return "two_actions"

    @property
    def out_of_turn(self) -> OutOfTurn:
        return "binds_if_acted_on"

    @property
    def undercall(self) -> Undercall:
        return "withdrawn_if_unaware"

    @property
    def short_forced_bet(self) -> ShortForcedBet:
        return "call_in_full"

    @property
    def stakes(self) -> Phrase:
        """Return the betting structure with its sizes, such as "$4/$8 limit"."""
        small, big = map(Money, self.bet_sizes)
        if self.is_limit:
            return Phrase("{small}/{big} limit", small=small, big=big)
        if self.structure == "pot_limit":
            return Phrase("Pot-limit, least bet {small}", small=small)
        return Phrase("No-limit, least bet {small}", small=small)

    @property
    def in_words(self) -> Phrase:
        return Phrase("{stakes}, ante {ante}", stakes=self.stakes, ante=Money(self.ante))

    @property
    def options(self) -> list[Phrase]:
        """Return the variant's own house options in words."""
        return []

    @property
    def details(self) -> list[Phrase]:
        """Return the rules that `in_words` leaves out, for a report."""
        cap = Phrase("max raises {count}", count=self.max_raises)
        if self.heads_up_cap:
            cap = Phrase("{cap}, also heads-up", cap=cap)
        parts = [
            *([cap] if self.is_limit else []),
            Phrase("chip {amount}", amount=Money(self.chip)),
            *self.options,
            Phrase("up to {count} players", count=self.max_players),
        ]
        if self.min_buy_in:
            parts.append(Phrase("least buy-in {amount}", amount=Money(self.min_buy_in)))
        if self.max_buy_in:
            parts.append(Phrase("greatest buy-in {amount}", amount=Money(self.max_buy_in)))
        return parts


class StandardRules(PokerRules, frozen=True, kw_only=True):
    """These add the options on which the rule books for hold'em, Omaha and stud differ."""

    substantial_action: SubstantialAction = "two_actions"
    out_of_turn: OutOfTurn = "binds"
    undercall: Undercall = "withdrawn_if_unaware"
    short_forced_bet: ShortForcedBet = "call_in_full"
