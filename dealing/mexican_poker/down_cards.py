"""Records down cards, which need no tap, along with the next thing that the dealer enters."""

from collections.abc import Iterator

from dealing.cards import UNSEEN
from dealing.commands import Abandoned, Command, Foul
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.dispatch import accepts, hand_after
from dealing.mexican_poker.hand import DEALING, SHOWDOWN, Hand
from dealing.mexican_poker.offers import offers

_ACTIONS = {c.Check, c.Call, c.StringRaise, c.LargeChip, c.Bet, c.AllIn, c.Fold, c.Indicated}
_AFTER_THE_CARDS = {c.Deal, c.Show, *_ACTIONS}
_AFTER_THE_LAST_CARDS = {c.Mucked, Foul, Abandoned, c.StrayCard, c.BurnError}


def due_down(hand: Hand) -> tuple[list[c.Deal], Hand]:
    """Return the down cards that are due next, and the hand once they are dealt."""
    deals = []
    while hand.phase == DEALING and hand.is_due_down(seat := hand.seat_to_act):
        deals.append(c.Deal(seat.number, UNSEEN))
        hand = hand_after(hand, deals[-1])
    return deals, hand


def expand(hand: Hand, command: Command) -> list[Command]:
    """Return the down cards that must be dealt before this command, and then the command."""
    if isinstance(command, c.Deal) and command.card == UNSEEN:
        return [command]
    deals, ahead = due_down(hand)
    if isinstance(command, c.Deal) and ahead.phase == SHOWDOWN:
        # An offline tablet does not know the phase, so it sends every card as a deal.
        command = c.Show(command.seat, command.card)
    return [*deals, command] if _comes_after(hand, ahead, command) else [command]


def _comes_after(hand: Hand, ahead: Hand, command: Command) -> bool:
    """Return whether the down cards go before the command. `ahead` is the hand with them dealt.

    A command that is possible without them goes first, so that it does not lose its chance.
    """
    return _always_after(ahead, command) or (not accepts(hand, command) and accepts(ahead, command))


def _always_after(ahead: Hand, command: Command) -> bool:
    kind = type(command)
    if kind is c.TurnUp:
        return ahead.rules.turn_up == "in_turn"  # the seats before this one have had their cards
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
