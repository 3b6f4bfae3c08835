"""Checks and totals the money that the floor moves after a hand has ended.

The hand's result stays as it was, and the adjustments are listed beside it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from dealing.commands import HELD, HOUSE, Adjust
from dealing.phrases import Gain, Money, Phrase, all_of, seats_named
from dealing.refusals import (
    MORE_THAN_HELD,
    NO_SUCH_SEAT,
    NOT_ENDED,
    check_whole_chips,
)


def totals(adjustments: Iterable[Adjust]) -> dict[str, int]:
    """Return what each account gains from these adjustments together."""
    moved: Counter[str] = Counter()
    for adjustment in adjustments:
        moved.update(adjustment.amounts)
    return dict(moved)


def still_held(result: Mapping[str, Any]) -> int:
    """Return how much of a held pot the floor has not released."""
    return int(result.get(HELD, 0) + result.get("adjusted", {}).get(HELD, 0))


def check(command: Adjust, result: Mapping[str, Any], chip: int) -> None:
    """Refuse an adjustment that does not fit the hand with this result."""
    if "net" not in result:
        raise NOT_ENDED()
    for account, amount in command.amounts.items():
        if account not in (HOUSE, HELD, *result["net"]):
            raise NO_SUCH_SEAT(seat=account, seats=seats_named(*result["net"]))
        check_whole_chips(amount, chip)
    if not 0 <= -command.amounts.get(HELD, 0) <= still_held(result):
        raise MORE_THAN_HELD(amount=Money(still_held(result)))


def account_in_words(account: str) -> Phrase:
    names = {HOUSE: Phrase("the house"), HELD: Phrase("the held pot")}
    return names.get(account) or Phrase("seat {seat}", seat=account)


def in_words(amounts: Mapping[str, int]) -> object:
    return all_of(
        *(
            Phrase("{account} {gain}", account=account_in_words(account), gain=Gain(amount))
            for account, amount in amounts.items()
        )
    )
