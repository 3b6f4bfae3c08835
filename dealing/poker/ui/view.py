"""Builds what anyone at the table can see. A down card is `??` here, even if it is known."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dealing.cards import JOKER, UNSEEN
from dealing.commands import Command
from dealing.fields import by_seat
from dealing.game import COMPLETE, NO_DROP, Drop
from dealing.phrases import Phrase
from dealing.poker import commands as c
from dealing.poker.engine.gestures import held_to
from dealing.poker.engine.hand import SETTLING, SHOWDOWN, Hand, Pot
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.pots import awarded, contributions, drop, layered, strength, uncalled
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.results import pot_keys, was_shown_down
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.showdowns import reading_of
from dealing.poker.hand_names import KIND_WORDS, full_name
from dealing.poker.ranking import Strength


def view(hand: Hand) -> dict[str, Any]:
    pots, going_back = pots_now(hand)
    settlement, reading = hand.settlement, reading_of(hand)
    optional = {
        "held": settlement and settlement.held,
        "paid_instead": settlement and by_seat(settlement.paid_otherwise or {}),
        "showdown": reading and reading.view(),
    }
    return {
        "street": hand.street_number,
        "prompt": prompt(hand),
        "seats": [_seat(hand, seat) for seat in sorted(hand.seats, key=lambda s: s.number)],
        **({"board": hand.board} if hand.variant.board_counts[-1] or hand.board else {}),
        "pots": [pot_keys(pot) for pot in pots],
        "uncalled": by_seat(going_back),
        "out_of_play": hand.out_of_play,
        "short_stub": hand.needs_burns_scrambled,
        **{key: value for key, value in optional.items() if value},
    }


def pots_now(hand: Hand) -> tuple[Sequence[Pot], dict[int, int]]:
    """Return the pots, without the bets still in front of the seats, and any uncalled bet."""
    paid = contributions(hand)
    if hand.settlement:
        was_settled = hand.phase == COMPLETE and not hand.settlement.is_summary
        return hand.settlement.pots, uncalled(paid) if was_settled else {}
    if hand.phase == SETTLING:
        return awarded(hand), uncalled(paid)
    if hand.has_bets_out:
        paid = {seat.number: seat.contribution - seat.bet for seat in hand.seats}
    return layered(hand, paid), uncalled(paid)


def drop_now(hand: Hand) -> Drop:
    """Return what has left the pots of `pots_now` for the house."""
    if hand.settlement:
        return hand.settlement.drop
    return drop(hand) if hand.phase == SETTLING else NO_DROP


def shown_strength(hand: Hand, seat: Seat) -> Strength | None:
    """Return the strength of the seat's hand, if it is face up at the showdown."""
    at_showdown = hand.phase in (SHOWDOWN, SETTLING) and len(hand.live) > 1
    if seat.live and not seat.down and (at_showdown or was_shown_down(hand)):
        return strength(hand, seat)
    return None


def low_name(hand: Hand, seat: Seat) -> Phrase | None:
    """Return the name of a shown hand's low, if the game has lows and the hand has one."""
    lows = (ranking.best(seat.cards, hand.board, False) for ranking in hand.variant.rankings[1:])
    return next((full_name(low.strength) for low in lows if low), None)


def _seat(hand: Hand, seat: Seat) -> dict[str, Any]:
    shown = shown_strength(hand, seat)
    low = shown and low_name(hand, seat)
    return {
        "seat": seat.number,
        "cards": seat.as_seen,
        "wild": JOKER in seat.up_cards and seat.is_wild,
        "live": seat.live,
        "all_in": seat.all_in,
        "bet": seat.bet if hand.has_bets_out else 0,
        "paid": seat.paid,
        "held_to": held_to(hand, seat),
        "hand": shown and KIND_WORDS[shown.kind],
        "name": shown and full_name(shown),
        **({"low": low} if low else {}),
    }


def conceal(before: Hand, command: Command, now: Hand, *, undone: bool) -> Command:
    if isinstance(command, OwnCommand):
        return command.without_cards() if undone else command
    down_now = [card for seat in now.seats for card in seat.down_cards]
    if isinstance(command, c.DealBoard) and undone and command.card in down_now:
        return replace(command, card=UNSEEN)
    if isinstance(command, c.DealDown):
        return replace(command, cards=())
    if isinstance(command, c.StrayCard) and command.card and undone:
        return replace(command, card=UNSEEN)
    if isinstance(command, c.ReplaceCard) and undone:
        return replace(command, was=UNSEEN, card=UNSEEN)
    if isinstance(command, c.PickUp) and undone:
        seats = {number: _face_down(lying) for number, lying in command.seats.items()}
        return replace(command, seats=seats, board=())
    if isinstance(command, c.ReadShowdown) and undone:
        return replace(command, hands=(), board=())
    if not isinstance(command, c.CardCommand):
        return command
    # Whatever an undone command turned over is face down again.
    secret = undone or isinstance(command, c.PlayerExposed)
    if command.seat in before.places:
        seat = before.seat(command.seat)
        if isinstance(command, c.Deal):
            secret = before.is_due_down(seat) or (undone and command.card in down_now)
        elif isinstance(command, c.CorrectCard):
            secret = undone or command.position - 1 in seat.down
    return replace(command, card=UNSEEN) if secret else command


def _face_down(lying: c.SeatAsItLies) -> c.SeatAsItLies:
    return replace(lying, cards=(UNSEEN,) * len(lying.cards), wild=False)
