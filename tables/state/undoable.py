"""What a table remembers of its latest entries, so that Undo can take them back."""

from typing import Any, Self

import msgspec
from msgspec.structs import replace

from tables.entries import EntryContent
from tables.state.stay import Stay

# `verify` rebuilds the stored state with this number, so a later release must keep it.
MAX_UNDOABLE = 12


class Undoable(msgspec.Struct, omit_defaults=True):
    """A command of the table's own, such as a fill or a rebuy, with what it changed."""

    entry: int
    command: dict[str, Any]
    by: int | None
    by_the_dealer: bool
    was_authorised: bool
    button: int | None
    """Where the button was before."""
    before: Stay | None = None
    """The player in the command's seat, as they were before."""
    stay: str | None = None
    """The id of the stay that was in that seat afterward."""
    moved: int = 0
    """What a settlement put on the stack, a time charge took, or a leaver left in the pot."""

    @classmethod
    def before_applying(
        cls, content: EntryContent, stays: dict[int, Stay], dealer: int | None, button: int | None
    ) -> Self:
        seated = stays.get(content.body.get("seat", 0))
        return cls(
            entry=content.number,
            command=content.body,
            by=content.by,
            # An offline tablet's entry may arrive after its dealer has left.
            by_the_dealer=content.by == dealer or content.device_at is not None,
            was_authorised=content.authorised_by is not None,
            button=button,
            before=seated and replace(seated),
            moved=content.effect.left_in_pot or sum(content.effect.adjusted.values()),
        )

    @property
    def type(self) -> str:
        return str(self.command["type"])

    def stay_in_its_seat(self, stays: dict[int, Stay]) -> str | None:
        seated = stays.get(self.command.get("seat", 0))
        return seated.id if seated else None

    def restore(self, stays: dict[int, Stay]) -> None:
        """Put the command's seat back as it was. Chips that were bought go back as an effect."""
        seat, before = self.command.get("seat", 0), self.before
        match self.type:
            case "sit":
                del stays[seat]
            case "stand" if before:
                stays[seat] = before
            case "sit_out" | "sit_in" | "hold" if before:
                stays[seat].sitting_out = before.sitting_out
                stays[seat].held_until = before.held_until
            case "set_stack" if before:
                stay, counted = stays[seat], self.command["stack"]
                since = 0 if stay.stack is None or counted is None else stay.stack - counted
                stay.stack, stay.added = before.stack, before.added
                stay.lost_count = before.lost_count
                stay.add(since)


class PreviousHand(msgspec.Struct):
    """The hand before the latest, whose end Undo reaches if the latest is undone."""

    id: int
    number: int
    ending_entry: int
    added: dict[str, int | None] = {}
    """By stay id, the chips that were added between its start and the latest hand's."""
