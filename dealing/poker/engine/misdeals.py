"""Handles a deal that went wrong: a misdeal, or a wrong button."""

from dealing.commands import Misdeal
from dealing.game import MISDEAL
from dealing.phrases import Capitalized
from dealing.poker import refusals
from dealing.poker.commands import WrongButton
from dealing.poker.engine.endings import call_off
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.turn import is_early
from dealing.refusals import Refusal


def misdeal(hand: Hand, command: Misdeal) -> None:
    if refusal := why_no_misdeal(hand):
        hand.refuse_unless_overridden(command, refusal)
    call_off(hand, MISDEAL)


def wrong_button(hand: Hand, command: WrongButton) -> None:
    """Declare a misdeal if it is in time. Otherwise the deal stands."""
    if not why_no_misdeal(hand):
        call_off(hand, MISDEAL)


def why_no_misdeal(hand: Hand) -> Refusal | None:
    if hand.street:
        return refusals.PAST_THE_FIRST_STREET(street=Capitalized(hand.variant.streets[1].name))
    if not is_early(hand):
        return refusals.TOO_LATE_FOR_MISDEAL()
    return None
