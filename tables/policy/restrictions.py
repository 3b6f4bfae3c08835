"""The commands that a table's mode forbids, before the game's rules are asked."""

from dealing.commands import AdjustScore, Command, NextHand, Retract, SetStack
from tables import refusals
from tables.commands import (
    TABLE_COMMANDS,
    AddChips,
    Note,
    Sit,
    StartHand,
    TakeBack,
    Unapplied,
    UndoTap,
)
from tables.state.table_state import TableState


def restrict(state: TableState, command: Command) -> None:
    """Refuse a command that this table's mode forbids: closed, tournament, no cards or video."""
    if not state.is_open and isinstance(command, Sit | StartHand | NextHand | Retract | TakeBack):
        raise refusals.TABLE_CLOSED()
    if state.scores_were_reset and isinstance(command, AdjustScore | Retract):
        raise refusals.WERE_RESET()
    if state.tournament and _counts_chips(command):
        raise refusals.TOURNAMENT_CHIPS()
    if state.cards_forbidden and command.names_a_card:
        raise refusals.CARDS_FORBIDDEN()
    if state.reconstructs and not _belongs_to_the_video(state, command):
        raise refusals.ONLY_ONE_HAND()


def _counts_chips(command: Command) -> bool:
    has_a_stack = isinstance(command, Sit | SetStack) and command.stack is not None
    return has_a_stack or isinstance(command, AddChips)


def _belongs_to_the_video(state: TableState, command: Command) -> bool:
    if isinstance(command, StartHand):
        return state.hand is None
    is_table_command = isinstance(command, (*TABLE_COMMANDS, NextHand))
    return not is_table_command or isinstance(command, Note | UndoTap | Unapplied)
