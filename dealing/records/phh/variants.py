"""Lists the PHH variants that floorcall plays."""

from typing import NamedTuple

from dealing.poker.rules import Structure

MAX_LIMIT_WAGERS = 4
"""A street of a limit game has at most this many bets and raises, not counting the blinds."""


class PhhVariant(NamedTuple):
    game: str
    structure: Structure
    high_low: bool
    max_players: int
    has_blinds: bool = True


VARIANTS = {
    "NT": PhhVariant("holdem", "no_limit", False, 23),
    "FT": PhhVariant("holdem", "limit", False, 23),
    "PO": PhhVariant("omaha", "pot_limit", False, 11),
    "FO/8": PhhVariant("omaha", "limit", True, 11),
    "F7S": PhhVariant("seven_card_stud", "limit", False, 8, has_blinds=False),
    "F7S/8": PhhVariant("seven_card_stud", "limit", True, 8, has_blinds=False),
}
