"""Defines what a table charges. Every fee is flat, so nothing here looks at a pot."""

from typing import Annotated, Any, Literal

import msgspec

from dealing.fields import Cents, Unreadable
from dealing.game import AnyGame
from dealing.phrases import Money, Phrase

MOST_RATES = 5


class Rate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rate applies from this many `players` up. The button pays `promo` on each hand."""

    players: Annotated[int, msgspec.Meta(ge=2, le=99)]
    amount: Cents
    promo: Cents = 0


class Fees(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Fees are paid by each seat for each hand, by the button for the hand, or by each seat for
    time.
    """

    per: Literal["seat", "hand", "half_hour"]
    rates: Annotated[tuple[Rate, ...], msgspec.Meta(min_length=1, max_length=MOST_RATES)]

    def __post_init__(self) -> None:
        if len({rate.players for rate in self.rates}) < len(self.rates):
            raise Unreadable(Phrase("Two rates are for the same number of players"), "rates")

    def rate(self, players: int) -> Rate:
        """Return the rate for this many players. Below the lowest rate, play is free."""
        reached = (rate for rate in self.rates if rate.players <= players)
        return max(reached, key=lambda rate: rate.players, default=Rate(players, 0))


def check_fees(fees: Fees, game: AnyGame, rules: Any) -> None:
    """Raise `Unreadable` if these fees cannot be charged under the game's rules."""
    if game.collection(rules):
        raise Unreadable("Cannot stand beside a collection in the rules", "fees")
    chip = game.chip(rules)
    for at, rate in enumerate(fees.rates):
        for name in ("amount", "promo"):
            if getattr(rate, name) % chip:
                problem = Phrase("Is not a multiple of the chip, {chip}", chip=Money(chip))
                raise Unreadable(problem, f"fees.rates[{at}].{name}")


def stakes_in_words(game: AnyGame, rules: Any, fees: Fees | None) -> Phrase:
    """Return a table's stakes and fees in one line."""
    stakes = game.describe(rules)
    if fees is None:
        if not (amount := game.collection(rules)):
            return stakes
        return Phrase("{stakes}, collection {amount}", stakes=stakes, amount=Money(amount))
    amounts = sorted({rate.amount for rate in fees.rates})
    span = "\N{EN DASH}".join(map(str, map(Money, sorted({amounts[0], amounts[-1]}))))
    return {
        "seat": Phrase("{stakes}, collection {amount}", stakes=stakes, amount=span),
        "hand": Phrase("{stakes}, {amount} a hand", stakes=stakes, amount=span),
        "half_hour": Phrase("{stakes}, {amount} a half hour", stakes=stakes, amount=span),
    }[fees.per]
