"""Checks the chips that a player buys against the table's least and greatest buy-in."""

from dealing.phrases import Money
from dealing.refusals import Refusal
from tables import refusals


def why_no_buy_in(
    limits: tuple[int | None, int | None], bought: int, stack: int | None
) -> Refusal | None:
    """Return a refusal if a player who has `stack` may not buy this much.

    A player with chips left, or whose chips are not counted, may top up by any small amount.
    """
    least, greatest = limits
    if least and stack == 0 and bought < least:
        return refusals.BUY_IN_TOO_SMALL(amount=Money(least))
    if greatest and (stack or 0) + bought > greatest:
        return refusals.BUY_IN_TOO_LARGE(amount=Money(greatest))
    return None
