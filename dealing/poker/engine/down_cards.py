"""Records down cards, which need no tap, along with the next thing that the dealer enters."""

from collections.abc import Iterator

from dealing.cards import UNSEEN
from dealing.commands import Abandoned, Command, Foul
from dealing.game import Offer
from dealing.poker import commands as c
from dealing.poker.engine.cards import deal_due_down_cards
from dealing.poker.engine.dispatch import accepts
from dealing.poker.engine.hand import DEALING, SHOWDOWN, Hand
from dealing.poker.engine.offers import offers
from dealing.poker.engine.own_commands import OwnCommand

_ACTIONS = {c.Check, c.Call, c.StringRaise, c.LargeChip, c.Bet, c.AllIn, c.Fold, c.Indicated}
_AFTER_THE_CARDS = {c.Deal, c.DealBoard, c.Show, c.BringIn, *_ACTIONS}
_AFTER_THE_LAST_CARDS = {c.Mucked, Foul, Abandoned, c.StrayCard, c.BurnError}


def due_down(hand: Hand) -> tuple[list[c.Deal], Hand]:
    """Return the down cards that are due next, and the hand once they are dealt."""
    if not hand.is_down_card_due:
        return [], hand
    seats = deal_due_down_cards(ahead := hand.copy())
    return [c.Deal(seat, UNSEEN) for seat in seats], ahead


def expand(hand: Hand, command: Command) -> list[Command]:
    """Return the down cards that must be dealt before this command, and then the command."""
    if isinstance(command, c.DealDown) or (isinstance(command, c.Deal) and command.card == UNSEEN):
        return [command]
    deals, ahead = due_down(hand)
    if isinstance(command, c.Deal) and ahead.phase == SHOWDOWN:
        # An offline tablet does not know the phase, so it sends every card as a deal.
        command = c.Show(command.seat, command.card)
    if not (deals and _comes_after(hand, ahead, command)):
        return [command]
    return [c.DealDown(), command] if hand.variant.groups_down_cards else [*deals, command]


def _comes_after(hand: Hand, ahead: Hand, command: Command) -> bool:
    """Return whether the down cards go before the command. `ahead` is the hand with them dealt.

    A command that is possible without them goes first, so that it does not lose its chance.
    """
    return _always_after(ahead, command) or (not accepts(hand, command) and accepts(ahead, command))


def _always_after(ahead: Hand, command: Command) -> bool:
    if isinstance(command, OwnCommand):
        return command.follows_down_cards(ahead)
    kind = type(command)
    if kind is c.DealerExposed:
        return ahead.variant.groups_down_cards  # the exposed card may be one of them
    return kind in _AFTER_THE_CARDS or (kind in _AFTER_THE_LAST_CARDS and ahead.phase != DEALING)


def allowed(hand: Hand) -> Iterator[tuple[Hand, Offer]]:
    """Yield each allowed command, with the state to which it would be applied."""
    _, ahead = due_down(hand)
    if ahead is hand:
        yield from ((hand, offer) for offer in offers(hand))
        return
    now = [offer for offer in offers(hand) if not _always_after(ahead, offer.command)]
    yield from ((hand, offer) for offer in now)
    offered = [offer.command for offer in now]
    for offer in offers(ahead):
        if offer.command not in offered and _comes_after(hand, ahead, offer.command):
            yield ahead, offer
