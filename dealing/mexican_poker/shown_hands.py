"""Ranks the hands of a showdown for a jackpot."""

from collections.abc import Sequence

from dealing.cards import Card
from dealing.fields import Unreadable
from dealing.game import ShownHand
from dealing.mexican_poker.hand import SETTLING, Hand
from dealing.mexican_poker.ranking import DECK, rank_hand
from dealing.mexican_poker.results import was_shown_down
from dealing.phrases import Phrase

_CARDS_IN_A_HAND = 5


def shown_hands(hand: Hand) -> dict[int, ShownHand]:
    live = [seat for seat in hand.seats if seat.live]
    is_shown = hand.phase == SETTLING and len(live) > 1 and all(one.down is None for one in live)
    if not (is_shown or was_shown_down(hand)):
        return {}
    return {seat.number: _ranked(seat.cards, wild=seat.is_wild) for seat in live}


def read_hand(cards: Sequence[Card], *, wild: bool) -> ShownHand:
    if not len(cards) == len(set(cards) & set(DECK)) == _CARDS_IN_A_HAND:
        raise Unreadable(Phrase("A hand is five different cards of this game's deck"), "cards")
    return _ranked(tuple(cards), wild=wild)


def _ranked(cards: tuple[Card, ...], *, wild: bool) -> ShownHand:
    kind, ranks = rank_hand(cards, wild=wild)
    return ShownHand(kind.name, (kind, *ranks), cards)
