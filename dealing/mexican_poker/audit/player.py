"""Defines the audit's own record of a seat, which shares no code with the engine's."""

from collections import Counter

from dealing.findings import Json


class Player:
    """Holds one seat's chips and cards, as the audit counts them."""

    def __init__(self, entrant: Json, rules: Json) -> None:
        self.seat: int = entrant["seat"]
        self.stack: int | None = entrant.get("stack")
        self.ante: int = rules["ante"]
        own = entrant.get("collection")
        self.fee: int = (rules["collection"] if own is None else own) + entrant.get("promo", 0)
        if self.stack is not None:
            self.ante = min(self.ante, self.stack - self.fee)
            self.stack -= self.fee + self.ante
        self.bets: Counter[int] = Counter()
        self.gathered = 0
        """The seat is known to have put this into the pots that were picked up."""
        self.is_shut_out = False
        """One of those pots is not open to the seat, because it was all-in."""
        self.all_in = self.stack == 0
        self.declared = False
        self.found_at = 0
        """This entry found chips behind after the betting, and the floor has yet to rule."""
        self.died_as = 0
        """This is 1 for the first hand to die, 2 for the second, and 0 while the hand is live."""
        self.cards: dict[int, str] = {}
        """The cards are keyed by street, so the first card is 1."""
        self.due_down: set[int] = set()
        self.down: int | None = None
        self.exposed: set[int] = set()
        """The player has let the table see the down cards of these streets."""

    @property
    def paid(self) -> int:
        return self.ante + self.bets.total()

    @property
    def dealt(self) -> int:
        """Return how many cards the seat was dealt, leaving out any found for it after it died."""
        return next(count for count in range(6) if count + 1 not in self.cards)

    @property
    def is_tabled(self) -> bool:
        """Return whether the table has seen all of the seat's cards."""
        return not self.down or self.down in self.exposed

    def set_bet(self, street: int, total: int) -> None:
        """Make the seat's total for this street `total`, and adjust its stack."""
        if self.stack is not None:
            self.stack -= total - self.bets[street]
        self.bets[street] = total

    def add_to_bet(self, street: int, wanted: int) -> None:
        """Add as much of `wanted` to the seat's bet as it has, which may make it all-in."""
        added = wanted if self.stack is None else min(wanted, self.stack)
        self.set_bet(street, self.bets[street] + added)
        self.all_in |= self.stack == 0

    def take_card(self, street: int, card: str, first_card: str) -> None:
        """Give the seat its card of this street, face down if it is due so."""
        if self.down is None if self.cards else first_card == "down":
            self.down = street
            self.due_down.add(street)
        self.cards[street] = card

    def lose_card(self, street: int) -> None:
        self.cards.pop(street, None)
        self.due_down.discard(street)
        self.exposed.discard(street)
        if self.down == street:
            self.down = None
