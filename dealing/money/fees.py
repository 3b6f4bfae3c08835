"""Defines what a table charges. Every fee is flat: none is a share of the pot."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from dealing.fields import Cents, Unreadable
from dealing.game import AnyGame
from dealing.phrases import Money, Phrase

MOST_RATES = 5
CHARGED = {
    "seat": Phrase("To each seat, each hand"),
    "hand": Phrase("To the button, each hand"),
    "half_hour": Phrase("To each seat, each half hour"),
    "pot": Phrase("From the pot, each hand"),
}


class Rate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rate applies from this many `players` up.

    Each hand pays `promo` toward the jackpots: from the pot if the fee is, or else by the button.
    `reduced` is the modified drop, which a pot pays if its hand ends early.
    """

    players: Annotated[int, msgspec.Meta(ge=2, le=99)]
    amount: Cents
    promo: Cents = 0
    reduced: Cents | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.modified > self.amount:
            raise Unreadable(Phrase("The modified drop is more than the full one"), "reduced")

    @property
    def modified(self) -> int:
        """Return the fee of a hand that ends early."""
        return self.amount if self.reduced is UNSET else self.reduced


class Fees(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each seat pays for each hand or for time, or the button or the pot pays for the hand."""

    per: Literal["seat", "hand", "half_hour", "pot"]
    rates: Annotated[tuple[Rate, ...], msgspec.Meta(min_length=1, max_length=MOST_RATES)]
    full_from_street: int | UnsetType = UNSET
    """A pot pays in full once this street has begun. The default is the game's second."""

    def __post_init__(self) -> None:
        if len({rate.players for rate in self.rates}) < len(self.rates):
            raise Unreadable(Phrase("Two rates are for the same number of players"), "rates")
        modifiers = (self.full_from_street, *(rate.reduced for rate in self.rates))
        if self.per != "pot" and any(modifier is not UNSET for modifier in modifiers):
            raise Unreadable(Phrase("Only a fee from the pot has a modified drop"), "per")

    def rate(self, players: int) -> Rate:
        """Return the rate for this many players. Below the lowest rate, play is free."""
        reached = (rate for rate in self.rates if rate.players <= players)
        return max(reached, key=lambda rate: rate.players, default=Rate(players, 0))


NO_FEES = Fees("seat", (Rate(2, 0),))
"""These fees replace a table's own, and its rules' collection, while it is in a tournament."""


def check_fees(fees: Fees, game: AnyGame, rules: Any) -> None:
    """Raise `Unreadable` if these fees cannot be charged under the game's rules."""
    if game.collection(rules):
        raise Unreadable("Cannot stand beside a collection in the rules", "fees")
    if fees.per == "pot" and not game.streets:
        raise Unreadable(Phrase("This game has no pot to take a fee from"), "fees.per")
    if fees.full_from_street not in (UNSET, *game.streets):
        raise Unreadable(Phrase("Is not a street of this game"), "fees.full_from_street")
    chip = game.chip(rules)
    for at, rate in enumerate(fees.rates):
        for name in ("amount", "promo", "reduced"):
            if (getattr(rate, name) or 0) % chip:
                problem = Phrase("Is not a multiple of the chip, {chip}", chip=Money(chip))
                raise Unreadable(problem, f"fees.rates[{at}].{name}")


def stakes_in_words(game: AnyGame, rules: Any, fees: Fees | None) -> Phrase:
    """Return a table's stakes and fees in one line."""
    stakes = game.describe(rules)
    if fees is None:
        if not (amount := game.collection(rules)):
            return stakes
        return Phrase("{stakes}, collection {amount}", stakes=stakes, amount=Money(amount))
    if fees == NO_FEES:
        return Phrase("{stakes}, no collection", stakes=stakes)
    amounts = sorted({rate.amount for rate in fees.rates})
    span = "\N{EN DASH}".join(map(str, map(Money, sorted({amounts[0], amounts[-1]}))))
    return {
        "seat": Phrase("{stakes}, collection {amount}", stakes=stakes, amount=span),
        "hand": Phrase("{stakes}, {amount} a hand", stakes=stakes, amount=span),
        "half_hour": Phrase("{stakes}, {amount} a half hour", stakes=stakes, amount=span),
        "pot": Phrase("{stakes}, {amount} from the pot", stakes=stakes, amount=span),
    }[fees.per]


def game_in_words(game: AnyGame, rules: Any, fees: Fees | None) -> Phrase:
    """Return a game with its stakes and fees. The room's own name for a game is all its stakes."""
    stakes = stakes_in_words(game, rules, fees)
    return (
        Phrase("{game}. {stakes}", game=game.title, stakes=stakes) if game.is_refereed else stakes
    )
