"""Converts between PHH's units and cents."""

from decimal import Decimal

from dealing.fields import MAX_CENTS, Unreadable

CENTS_IN_A_UNIT = 100
_CENT = Decimal("0.01")
_MAX_UNITS = MAX_CENTS // CENTS_IN_A_UNIT


def to_cents(value: object, *, signed: bool = False) -> int:
    """Return a TOML number of units as an exact number of cents, or raise `Unreadable`."""
    if type(value) is int and 0 <= value <= _MAX_UNITS:
        return value * CENTS_IN_A_UNIT
    if not (type(value) is int or (isinstance(value, Decimal) and value.is_finite())):
        raise Unreadable("Must be a number")
    if value < 0 and not signed:
        raise Unreadable("Must not be negative")
    if not -_MAX_UNITS <= value <= _MAX_UNITS:
        raise Unreadable(f"Must not be more than {_MAX_UNITS:,}")
    if isinstance(value, Decimal) and value != value.quantize(_CENT):
        raise Unreadable("Is finer than a cent, which is 0.01")
    return int(value * CENTS_IN_A_UNIT)


def to_units(cents: int | None, chip: int) -> Decimal:
    """Return an amount in units, which are infinite for a stack that is not counted.

    PokerKit splits a pot of whole numbers in whole units, so smaller chips always get decimals.
    """
    if cents is None:
        return Decimal("inf")
    return Decimal(cents).scaleb(-2) if chip % CENTS_IN_A_UNIT else Decimal(cents) / CENTS_IN_A_UNIT
