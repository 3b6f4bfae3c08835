"""A down card needs no tap. It is recorded with the next thing that the dealer does."""

from collections.abc import Iterator

from dealing.cards import UNSEEN
from dealing.commands import Command
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.dispatch import accepts, hand_after
from dealing.mexican_poker.hand import DEALING, SHOWDOWN, Hand
from dealing.mexican_poker.offers import offers

_AFTER_THE_CARDS = {c.Deal, c.Show, c.Check, c.Call, c.Bet, c.AllIn, c.Fold, c.Indicated}


def due_down(hand: Hand) -> tuple[list[c.Deal], Hand]:
    """The cards that are due down before anything else, and the hand once they are dealt."""
    deals = []
    while hand.phase == DEALING and hand.is_due_down(seat := hand.seat_to_act):
        deals.append(c.Deal(seat.number, UNSEEN))
        hand = hand_after(hand, deals[-1])
    return deals, hand


def expand(hand: Hand, command: Command) -> list[Command]:
    if isinstance(command, c.Deal) and command.card == UNSEEN:
        return [command]
    deals, ahead = due_down(hand)
    if isinstance(command, c.Deal) and ahead.phase == SHOWDOWN:
        command = c.Show(command.seat, command.card)  # offline, a card is just a seat and a card
    return [*deals, command] if _comes_after(hand, ahead, command) else [command]


def _comes_after(hand: Hand, ahead: Hand, command: Command) -> bool:
    """Whether the down cards go first. Whatever can be done without them keeps its chance."""
    return _always_after(ahead, command) or (not accepts(hand, command) and accepts(ahead, command))


def _always_after(ahead: Hand, command: Command) -> bool:
    kind = type(command)
    return kind in _AFTER_THE_CARDS or (kind in (c.Mucked, c.Foul) and ahead.phase != DEALING)


def allowed(hand: Hand) -> Iterator[tuple[Hand, Offer]]:
    """Each allowed command, with the state that it would meet."""
    _, ahead = due_down(hand)
    if ahead is hand:
        yield from ((hand, offer) for offer in offers(hand))
        return
    now = [offer for offer in offers(hand) if not _always_after(ahead, offer.command)]
    yield from ((hand, offer) for offer in now)
    taken = [offer.command for offer in now]
    for offer in offers(ahead):
        if offer.command not in taken and _comes_after(hand, ahead, offer.command):
            yield ahead, offer
