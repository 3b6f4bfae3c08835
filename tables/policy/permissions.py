"""Who may tell a table what."""

from dealing.commands import Command, Retract
from dealing.fields import Unreadable
from dealing.phrases import Phrase
from tables.commands import TakeTable
from tables.entries import Author
from tables.policy.decider import Decider
from tables.refusals import ForbiddenError
from tables.state.hand_log import HandLog
from tables.state.table_state import TableState

DEALT_IT = Phrase("You dealt this hand, so another floorperson must rule on it.")


def authorize(author: Author, command: Command, decider: Decider) -> bool:
    """Raise unless the author may send this. Returns whether it is a ruling."""
    if not isinstance(command, TakeTable):
        check_holds_table(author, decider.state)
    # For the dealer, a retraction mends a slip. From anybody else it reopens money that was paid.
    is_the_dealer = author.person == decider.state.dealer or author.was_at_the_table
    reopens = isinstance(command, Retract) and not is_the_dealer
    if not (command.floor_only or reopens or decider.undoes_a_ruling(command)):
        return False
    check_may_rule(author, decider.state.hand)
    if command.floor_only and not (command.reason or "").strip():
        raise Unreadable("Is missing; a ruling needs a reason", "reason")
    return True


def check_holds_table(author: Author, state: TableState) -> None:
    if not (
        author.person == state.dealer or author.was_at_the_table or author.floor or author.is_host
    ):
        raise ForbiddenError(Phrase("You are not this table's dealer. Take the table first."))


def check_may_rule(author: Author, hand: HandLog | None) -> None:
    if author.floor is None:
        raise ForbiddenError(Phrase("Only the floor may make or undo a ruling. Call the floor."))
    if hand and author.floor in hand.dealers:
        raise ForbiddenError(DEALT_IT)
