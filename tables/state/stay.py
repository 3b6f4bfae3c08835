"""A seated player's chips, debts and waivers."""

from datetime import datetime
from typing import Any

import msgspec

from dealing.fields import MAX_CENTS, serialize


class Stay(msgspec.Struct, omit_defaults=True):
    """A stay is one player's time in one seat."""

    id: str
    stack: int | None
    """The player's chips between hands, or None if uncounted. A running hand tracks its own."""
    player: str | None = None
    sitting_out: bool = False
    added: int | None = 0
    """The chips bought or adjusted since the latest hand began, or None if that is unknown."""
    score: int = 0
    held_until: datetime | None = None
    waived: int = 0
    """The number of hands or half hours for which the collection is still waived."""
    paid_for: datetime | None = None
    """The latest half hour that the player has paid for, here or at the table they came from."""
    waived_amount: int = 0
    """The most that is waived each time, or 0 if the whole collection is."""
    unpaid: int = 0
    """The latest time charge, if the player could not pay it."""
    owed: int = 0
    """What the player is owed besides the stack. A debt is negative."""
    continues: str | None = None
    """The id of the visit that began in an earlier seat, if the player was moved here."""
    lost_count: bool = False
    """The latest hand left the stack uncounted, and it has not been counted since."""
    settled: int = 0
    """What an earlier hand or another table has moved onto the stack since a hand last ended."""

    @property
    def visit(self) -> str:
        """The id of the player's visit, which is that of its first stay."""
        return self.continues or self.id

    def waiver_of(self, due: int) -> int:
        """Return how much of a charge is waived for this player."""
        return min(due, self.waived_amount or due) if self.waived else 0

    def brought(self, *, to_the_list: bool = False) -> dict[str, Any]:
        """Return what follows the player to another seat: the `visit`, the `stack` and more.

        A player who goes to a waiting list is present when called, so is not sitting out.
        """
        names = ["waived", "waived_amount", "paid_for"]
        if not to_the_list:
            names += ["sitting_out", "held_until"]
        fields = {name: value for name, value in serialize(self).items() if name in names}
        return fields | {"visit": self.visit, "stack": self.stack}

    def add(self, amount: int) -> None:
        self.stack = total(self.stack, amount)
        self.count_added(amount)

    def count_added(self, amount: int | None) -> None:
        self.added = None if self.added is None or amount is None else self.added + amount

    def recount(self, stack: int | None) -> None:
        self.lost_count = False
        if stack is None or self.stack is None:
            self.stack, self.added = stack, None
        else:
            self.add(stack - self.stack)


def total(stack: int | None, added: int | None) -> int | None:
    """Return the sum, or None (uncounted) if a part is unknown or the sum is impossible.

    Only the entries of release 0.1 can overdraw a stack. Later ones record the rest as owed.
    """
    if stack is None or added is None or not 0 <= stack + added <= MAX_CENTS:
        return None
    return stack + added


def first_entry_of(stay_id: str) -> str:
    """Return the number of the entry that began a stay, whose id is `TABLE-ENTRY`."""
    return stay_id.rpartition("-")[2]
