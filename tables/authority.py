"""Who may tell a table what."""

from dealing.commands import Command
from dealing.fields import Unreadable
from dealing.words import Phrase
from tables.commands import TakeTable
from tables.deciding import Decider
from tables.entries import Author
from tables.grounds import ForbiddenError


def authorise(author: Author, command: Command, decider: Decider) -> int | None:
    """Raise unless the author may send this. For a ruling, returns who stands behind it."""
    present = decider.present
    holds_table = author.person == present.dealer or isinstance(command, TakeTable)
    if not (holds_table or author.was_at_the_table) and author.floor is None:
        raise ForbiddenError(Phrase("You are not this table's dealer. Take the table first."))
    if not (command.floor_only or (decider.play and decider.play.undoes_a_ruling(command))):
        return None
    if author.floor is None:
        raise ForbiddenError(Phrase("Only the floor may make or undo a ruling. Call the floor."))
    if present.hand and author.floor in present.hand.dealers:
        raise ForbiddenError(Phrase("You dealt this hand, so another floorperson must rule on it."))
    if command.floor_only and not (command.reason or "").strip():
        raise Unreadable("Is missing; a ruling needs a reason", "reason")
    return author.floor
