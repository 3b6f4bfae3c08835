"""Defines the audit's own record of a seat, which shares no code with the engine's."""

from collections import Counter
from collections.abc import Sequence

from dealing.findings import Json


class Player:
    """Holds one seat's chips and cards, as the audit counts them."""

    def __init__(self, entrant: Json, rules: Json, faces: Sequence[str]) -> None:
        self.seat: int = entrant["seat"]
        self.faces = faces
        """The seat's cards come this way up, unless one is turned up out of order."""
        own = entrant.get("collection")
        self.fee: int = (rules["collection"] if own is None else own) + entrant.get("promo", 0)
        self.stack: int | None = entrant.get("stack")
        self._take(self.fee)
        self.ante = self._take(rules["ante"] if entrant.get("ante") is None else entrant["ante"])
        self.gathered = self._take(entrant.get("dead", 0))
        """The seat is known to have put this in as dead money, or into pots that were picked up."""
        self.bets: Counter[int] = Counter()
        self.blind = 0
        self.is_shut_out = False
        """One of those pots is not open to the seat, because it was all-in."""
        self.all_in = self.stack == 0
        self.declared = False
        self.found_at = 0
        """This entry found chips behind after the betting, and the floor has yet to rule."""
        self.died_as = 0
        """This is 1 for the first hand to die, 2 for the second, and 0 while the hand is live."""
        self.cards: dict[int, str] = {}
        """The cards are keyed by position, so the first card is 1."""
        self.due_down: set[int] = set()
        self.down: set[int] = set()
        self.last_shown = 0
        """This is the position of the down card that was named last."""
        self.exposed: set[int] = set()
        """The player has let the table see the down cards in these positions."""

    @property
    def paid(self) -> int:
        return self.ante + self.bets.total()

    @property
    def dealt(self) -> int:
        """Return how many cards the seat was dealt, leaving out any found for it after it died."""
        return next(count for count in range(len(self.faces) + 1) if count + 1 not in self.cards)

    @property
    def is_tabled(self) -> bool:
        """Return whether the table has seen all of the seat's cards."""
        return self.down <= self.exposed

    @property
    def is_due_down(self) -> bool:
        return len(self.down) < self.faces[: self.dealt + 1].count("down")

    @property
    def as_a_hand(self) -> Json:
        wild = any(self.cards[at] == "Jk" for at in self.due_down)
        return {"seat": self.seat, "cards": list(self.cards.values()), "wild": wild}

    def _take(self, wanted: int) -> int:
        """Take as much of `wanted` off the stack as it has, and return that."""
        if self.stack is None:
            return wanted
        taken = min(wanted, self.stack)
        self.stack -= taken
        return taken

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

    def take_card(self, card: str) -> None:
        """Give the seat its next card, face down if it is due so."""
        position = self.dealt + 1
        if self.is_due_down:
            self.down.add(position)
            self.due_down.add(position)
        self.cards[position] = card

    def position_of(self, card: str) -> int:
        """Return which of the seat's down cards this one is, or is taken to be."""
        return min(self.down, key=lambda at: (self.cards[at] != card, self.cards[at] != "??", at))

    def keep_cards(self, count: int) -> None:
        self.cards = {at: card for at, card in self.cards.items() if at <= count}
        for positions in (self.down, self.due_down, self.exposed):
            positions.intersection_update(self.cards)
