"""Applies each command with its handler, and then moves the turn on."""

from collections.abc import Callable
from typing import Any

from dealing.commands import (
    Abandoned,
    Command,
    FinishAsSummary,
    Foul,
    Misdeal,
    NextHand,
    SetStack,
    Void,
)
from dealing.game import COMPLETE
from dealing.poker import commands as c
from dealing.poker.engine import (
    betting,
    cards,
    dead_hands,
    endings,
    forced_bets,
    gestures,
    misdeals,
    picking_up,
    showdowns,
    stacks,
    stub,
)
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.turn import advance
from dealing.poker.variant import Variant
from dealing.refusals import HAND_OVER, Refusal

Handler = Callable[[Hand, Any], None]

SHARED_COMMANDS: dict[type[Command], Handler] = {
    c.Deal: cards.deal,
    c.Show: cards.show,
    c.DealerExposed: cards.dealer_exposed,
    c.PlayerExposed: cards.player_exposed,
    c.CorrectCard: cards.correct_card,
    c.ReplaceCard: cards.replace_card,
    c.PickUp: picking_up.pick_up,
    c.CatchUp: picking_up.catch_up,
    c.ReadShowdown: showdowns.keep_showdown,
    c.Check: betting.check,
    c.Call: betting.call,
    c.StringRaise: betting.call,
    c.LargeChip: betting.call,
    c.Bet: betting.bet,
    c.AllIn: betting.all_in,
    c.Fold: betting.fold,
    c.Push: endings.push,
    c.HoldPot: endings.hold_pot,
    c.DeclareAllIn: stacks.declare_all_in,
    c.FoundChips: stacks.found_chips,
    c.StrayCard: stub.stray_card,
    c.BurnError: stub.burn_error,
    Misdeal: misdeals.misdeal,
    c.WrongButton: misdeals.wrong_button,
    c.Mucked: dead_hands.mucked,
    Abandoned: dead_hands.abandoned,
    Foul: dead_hands.foul,
    c.Retrieve: dead_hands.retrieve,
    c.Indicated: gestures.indicated,
    c.Flashed: gestures.flashed,
    c.DemandShow: gestures.demand_show,
    c.RabbitHunt: gestures.rabbit_hunt,
}
_ALL_COMMANDS: dict[type[Command], Handler] = {
    **SHARED_COMMANDS,
    c.DealDown: cards.deal_down,
    c.DealBoard: cards.deal_board,
    c.Straddle: forced_bets.straddle,
    c.BringIn: betting.bring_in,
    Void: endings.void,
    SetStack: stacks.set_stack,
    FinishAsSummary: endings.summary,
    NextHand: endings.summary,
}


def commands_of(variant: Variant) -> tuple[type[Command], ...]:
    """Return the types of command that a hand of this variant takes."""
    optional: dict[type[Command], bool] = {
        c.DealDown: variant.groups_down_cards,
        c.DealBoard: variant.board_counts[-1] > 0 or variant.has_community_card,
        c.Straddle: variant.forced_bets == "blinds",
        c.BringIn: variant.forced_bets == "bring_in",
    }
    return (*SHARED_COMMANDS, *(kind for kind in optional if optional[kind]), *variant.own_commands)


def _apply_own(hand: Hand, command: OwnCommand) -> None:
    command.apply(hand)


def apply(hand: Hand, command: Command) -> None:
    """Change the hand by the command and move the turn on, or raise `Refusal`."""
    if hand.settlement is not None and not _allowed_after_the_end(hand, command):
        raise HAND_OVER()
    _ALL_COMMANDS.get(type(command), _apply_own)(hand, command)
    if hand.settlement is None:
        advance(hand)


def hand_after(hand: Hand, command: Command) -> Hand:
    """Return a copy of the hand with the command applied, or raise `Refusal`."""
    apply(draft := hand.copy(), command)
    return draft


def try_command(hand: Hand, command: Command) -> Hand | None:
    """Return a copy of the hand with the command applied, or None if the command is refused."""
    try:
        return hand_after(hand, command)
    except Refusal as refusal:
        refusal.__traceback__ = None  # a reference cycle would keep every caller's frame alive
        return None


def accepts(hand: Hand, command: Command) -> bool:
    return try_command(hand, command) is not None


def _allowed_after_the_end(hand: Hand, command: Command) -> bool:
    """Return whether this command still gets to its handler once the hand has ended."""
    if isinstance(command, c.Flashed | c.DemandShow):
        return hand.phase == COMPLETE
    return isinstance(command, c.RabbitHunt | c.ReadShowdown)
