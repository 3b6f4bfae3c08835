"""Defines the state of one seat during a hand."""

import msgspec

from dealing.cards import JOKER, UNSEEN, Card
from dealing.poker.commands import Action
from dealing.poker.ranking import WEIGHT, Cards, ranks_of


class Seat(msgspec.Struct, gc=False):
    """A seat holds one player's chips and cards during a hand."""

    number: int
    place: int
    """This is the seat's position in the order of the deal, from 0."""
    fee: int
    """The seat paid this to be dealt in."""
    stack: int | None
    """These are the chips behind, or None if they are not counted."""
    paid: int
    """The seat has put this much into the pots, including this street's bet."""
    bet: int = 0
    gathered: int = 0
    """This much of `paid` lies in the hand's `gathered` pots."""
    blind: int = 0
    """The seat was due to post this live bet before the deal."""
    acted_at: int | None = None
    """This was the highest bet just after the seat last acted on this street."""
    all_in: bool = False
    declared: bool = False
    """The seat declared all-in after the dealer exposed its card, and keeps its other chips."""
    may_declare: bool = False
    found_chips: bool = False
    """A recount found chips behind after the betting was over, and the floor has yet to rule."""
    held_to: tuple[Action, int] | None = None
    """A gesture binds the seat to this action, for as long as the street's bet is this amount."""

    cards: Cards = ()
    down: tuple[int, ...] = ()
    """These are the positions of the cards that lie face down."""
    showing: int = 0
    """This is `ranks_of(up_cards)`, kept up to date because a street may compare the boards."""
    due_down: tuple[int, ...] = ()
    """These are the positions of the cards that were due face down."""
    missed_cards: tuple[tuple[int, Card], ...] = ()
    """The floor found that these cards, by street, would have gone to this dead seat."""
    flashed: bool = False

    live: bool = True
    gave_up_as: int = 0
    """This is 1 for the first hand to die, 2 for the second, and so on."""
    gave_up_at: int = 0
    """This was the value of `Hand.moves` when the seat's hand died."""

    @property
    def up_cards(self) -> Cards:
        return tuple(card for at, card in enumerate(self.cards) if at not in self.down)

    @property
    def down_cards(self) -> Cards:
        return tuple(self.cards[at] for at in self.down)

    @property
    def as_seen(self) -> list[Card]:
        """Return the seat's cards as the table sees them."""
        return [UNSEEN if at in self.down else card for at, card in enumerate(self.cards)]

    @property
    def is_wild(self) -> bool:
        """Return whether the seat holds a joker that was due face down."""
        return JOKER in self.cards and self.cards.index(JOKER) in self.due_down

    @property
    def contribution(self) -> int:
        """Return what the seat has put in apart from the gathered pots, to be cut into layers."""
        return self.paid - self.gathered

    @property
    def most(self) -> int | None:
        """Return the highest total that the seat could bet on this street, if it is counted."""
        return None if self.stack is None else self.stack + self.bet

    def set_card(self, position: int, card: Card) -> None:
        self.cards = (*self.cards[:position], card, *self.cards[position + 1 :])
        self.showing = ranks_of(self.up_cards)

    def turn_up(self, position: int) -> None:
        """Turn one of the seat's down cards face up."""
        self.showing += WEIGHT[self.cards[position]]
        self.down = tuple([at for at in self.down if at != position])

    def at_most(self, wanted: int) -> int:
        """Return as much of this amount as the seat has behind."""
        return wanted if self.stack is None or wanted < self.stack else self.stack

    def put_in(self, amount: int) -> None:
        """Move chips from the seat's stack to its bet. A seat with none left is all-in."""
        self.bet += amount
        self.paid += amount
        if self.stack is not None:
            self.stack -= amount
            if not self.stack:
                self.all_in = True

    def stack_with(self, amount: int) -> int | None:
        """Return the stack plus this amount, or None if the stack is not counted."""
        return None if self.stack is None else self.stack + amount
