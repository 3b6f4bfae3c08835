"""Handles gestures that bind a player, flashed cards, and requests to see cards."""

from typing import NoReturn

from dealing.game import COMPLETE
from dealing.phrases import Phrase
from dealing.poker import refusals
from dealing.poker.commands import Action, DemandShow, Flashed, Indicated, RabbitHunt
from dealing.poker.engine.hand import BETTING, SETTLING, Hand
from dealing.poker.engine.limits import why_must_open, why_no_raise
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.seat import Seat
from dealing.refusals import Refusal

ACTION_WORDS: dict[Action, Phrase] = {
    "check": Phrase("check"),
    "call": Phrase("call"),
    "bet": Phrase("bet"),
    "fold": Phrase("fold"),
}


def indicated(hand: Hand, command: Indicated) -> None:
    seat = hand.live_seat(command.seat)
    if hand.phase != BETTING:
        raise refusals.NOT_BETTING(next=prompt(hand))
    if binds(hand, command):
        seat.held_to = (command.action, hand.round.bet)


def binds(hand: Hand, command: Indicated) -> bool:
    """Return whether this gesture holds its player to the action."""
    if held_to(hand, hand.seat(command.seat)):
        return False  # the first gesture stands
    if command.action_behind:
        return True
    if command.seat != hand.to_act:
        return hand.rules.out_of_turn == "binds"
    return command.action == "call" and not (command.unaware_of_raise and _may_reconsider(hand))


def _may_reconsider(hand: Hand) -> bool:
    """Return whether a player who called short, having missed a raise, may choose again."""
    if hand.rules.undercall == "withdrawn_if_unaware":
        return True
    return hand.live_count > 2 and hand.round.bet > hand.round.largest_raise


def held_to(hand: Hand, seat: Seat) -> Action | None:
    """Return the action that binds this seat, while it is legal and the bet has not risen."""
    if seat.held_to is None or hand.phase != BETTING or seat.all_in:
        return None
    action, bet = seat.held_to
    stands = bet == hand.round.bet or (action == "fold" and hand.rules.out_of_turn == "binds")
    return action if stands and _is_legal(hand, seat, action) else None


def why_held(hand: Hand, seat: Seat, *instead: Action) -> Refusal | None:
    """Return a refusal if the seat is held to an action that is not one of `instead`."""
    action = held_to(hand, seat)
    if action is None or action in instead:
        return None
    return refusals.HELD_TO_ACTION(seat=seat.number, action=ACTION_WORDS[action])


def _is_legal(hand: Hand, seat: Seat, action: Action) -> bool:
    owes = seat.bet < hand.round.bet
    match action:
        case "call":
            return owes
        case "check":
            return not owes and not why_must_open(hand, seat, folding=False)
        case "fold":
            return not why_must_open(hand, seat, folding=True)
        case "bet":
            has_chips = seat.most is None or seat.most > hand.round.bet
            return has_chips and not why_no_raise(hand, seat)


def flashed(hand: Hand, command: Flashed) -> None:
    hand.seat(command.seat).flashed = True


def demand_show(hand: Hand, command: DemandShow) -> None:
    if not hand.seat(command.seat).flashed:
        raise refusals.NOTHING_SHOWN(seat=command.seat)
    if hand.phase not in (SETTLING, COMPLETE):
        raise refusals.NO_WINNER_YET()


def rabbit_hunt(hand: Hand, command: RabbitHunt) -> NoReturn:
    raise refusals.NO_RABBIT_HUNTING()
