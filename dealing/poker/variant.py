"""Defines the declaration of a poker variant, which is all that the engine knows of a game."""

from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec

from dealing.phrases import Phrase
from dealing.poker.ranking import Deck, High, Low
from dealing.refusals import Rule

if TYPE_CHECKING:
    from dealing.poker.engine.own_commands import OwnCommand

Face = Literal["down", "up"]
ForcedBets = Literal["antes", "blinds", "bring_in"]
"""This is what starts the pot. A variant with blinds or a bring-in can have antes as well."""
Opening = Literal["after_blinds", "after_button", "low_card", "high_card", "best_board"]
"""This says who acts first on a street. On the first, a low or high card must open."""
Limit = Literal["small", "big", "either", "open_pair"]
"""This is a street's bet in a limit game. `open_pair` is either size if a pair shows, or small."""
Exposed = Literal["plays_down", "replaced", "plays_up", "plays_up_or_all_in"]
"""This is what becomes of a down card that the dealer exposes on a street."""
ShortStub = Literal["burn_cards", "community_card", "discards"]
"""This is what makes up for a stub that is too short for the last street.

The burn cards always do. With `discards`, the dead hands do too. Except with `burn_cards`, a
community card takes the street's place if that is not enough.
"""


class Street(NamedTuple):
    """A street deals `hole` cards to each seat and `board` cards to the table, and is then bet."""

    name: Phrase
    hole: tuple[Face, ...]
    board: int
    opening: Opening
    limit: Limit
    exposed: Exposed = "plays_down"
    early_card_waits: bool = False
    """A board card that came too early is shuffled in only after this street has been dealt."""


class Variant(msgspec.Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """A variant declares how one poker game is dealt, opened and won, under one table's rules."""

    deck: Deck
    streets: tuple[Street, ...]
    forced_bets: ForcedBets
    rankings: tuple[High] | tuple[High, Low]
    """A second ranking splits each pot between the high hand and the low."""
    first_street: int = 1
    """Records, views and fees number the streets from this."""
    from_the_button: bool = True
    """The deal begins at the button's left. Otherwise it begins at the dealer's."""
    groups_down_cards: bool = True
    """A tablet records the down cards that are due as one entry, and not as one for each card."""
    short_stub: ShortStub = "burn_cards"
    tied_boards_by_suit: bool = False
    odd_chips_by_suit: bool = False
    rules: tuple[Rule, ...] = ()
    """These are the variant's own rules. One with the id of a usual rule takes its place."""
    own_commands: "tuple[type[OwnCommand], ...]" = ()

    @cached_property
    def numbers(self) -> range:
        """Return the numbers by which the streets go."""
        return range(self.first_street, self.first_street + len(self.streets))

    @cached_property
    def hole_counts(self) -> tuple[int, ...]:
        """Return how many cards a seat holds once each street is dealt."""
        return tuple(accumulate(len(street.hole) for street in self.streets))

    @cached_property
    def board_counts(self) -> tuple[int, ...]:
        """Return how many cards the board has once each street is dealt."""
        return tuple(accumulate(street.board for street in self.streets))

    @cached_property
    def down_counts(self) -> tuple[int, ...]:
        """Return how many down cards a seat is due to have once it gets each of its cards.

        A seat with fewer gets its next card down, so one that was turned up is made good. The last
        count is for a seat that has all its cards.
        """
        faces = [face for street in self.streets for face in street.hole]
        return (*accumulate(int(face == "down") for face in faces), faces.count("down"))

    @property
    def has_community_card(self) -> bool:
        return self.short_stub != "burn_cards"

    def street_name(self, number: int) -> Phrase:
        return self.streets[number - self.first_street].name

    def worded(self, rule: Rule) -> Rule:
        """Return the rule as this variant words it."""
        return next((own for own in self.rules if own.id == rule.id), rule)

    def as_json(self) -> dict[str, Any]:
        """Return the declaration as plain data, for the audit, which runs none of the engine."""
        streets = [
            {"hole": street.hole, "board": street.board, "opening": street.opening}
            | {"exposed": street.exposed}
            for street in self.streets
        ]
        return {
            "deck": list(self.deck.cards),
            "streets": dict(zip(self.numbers, streets, strict=True)),
            "forced_bets": self.forced_bets,
            "from_hole": self.rankings[0].from_hole,
            "has_low": len(self.rankings) > 1,
            "from_the_button": self.from_the_button,
            "short_stub": self.short_stub,
            "odd_chips_by_suit": self.odd_chips_by_suit,
        }
