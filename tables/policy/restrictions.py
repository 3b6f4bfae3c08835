"""The commands that a table's mode forbids, before the game's rules are asked."""

from dealing.commands import AdjustScore, Command, NextHand, Retract
from tables import refusals
from tables.commands import TABLE_COMMANDS, Note, Sit, StartHand, TakeBack, Unapplied, UndoTap
from tables.state.table_state import TableState


def restrict(state: TableState, command: Command) -> None:
    """Refuse a command that this table's mode forbids: closed, no live cards, or video entry."""
    if not state.is_open and isinstance(command, Sit | StartHand | NextHand | Retract | TakeBack):
        raise refusals.TABLE_CLOSED()
    if state.scores_were_reset and isinstance(command, AdjustScore | Retract):
        raise refusals.WERE_RESET()
    if state.cards_forbidden and command.names_a_card:
        raise refusals.CARDS_FORBIDDEN()
    if state.reconstructs and not _belongs_to_the_video(state, command):
        raise refusals.ONLY_ONE_HAND()


def _belongs_to_the_video(state: TableState, command: Command) -> bool:
    if isinstance(command, StartHand):
        return state.hand is None
    is_table_command = isinstance(command, (*TABLE_COMMANDS, NextHand))
    return not is_table_command or isinstance(command, Note | UndoTap | Unapplied)
