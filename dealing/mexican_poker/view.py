"""Builds what anyone at the table can see. A down card is `??` here, even if it is known."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dealing.cards import JOKER, UNSEEN
from dealing.commands import Command
from dealing.fields import by_seat
from dealing.game import COMPLETE, NO_DROP, Drop
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.gestures import held_to
from dealing.mexican_poker.hand import BETTING, SETTLING, SHOWDOWN, Hand, Pot, Seat
from dealing.mexican_poker.hand_names import KIND_WORDS, full_name
from dealing.mexican_poker.pots import awarded, contributions, drop, layered, strength, uncalled
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.ranking import Strength
from dealing.mexican_poker.results import pot_keys, was_shown_down
from dealing.mexican_poker.showdowns import reading_of


def view(hand: Hand) -> dict[str, Any]:
    pots, going_back = pots_now(hand)
    settlement, reading = hand.settlement, reading_of(hand)
    optional = {
        "held": settlement and settlement.held,
        "paid_instead": settlement and by_seat(settlement.paid_otherwise or {}),
        "showdown": reading and reading.view(),
    }
    return {
        "street": hand.street,
        "prompt": prompt(hand),
        "seats": [_seat(hand, seat) for seat in sorted(hand.seats, key=lambda s: s.number)],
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
    if hand.phase == BETTING:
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
    if seat.live and seat.down is None and (at_showdown or was_shown_down(hand)):
        return strength(seat)
    return None


def _seat(hand: Hand, seat: Seat) -> dict[str, Any]:
    shown = shown_strength(hand, seat)
    return {
        "seat": seat.number,
        "cards": [UNSEEN if at == seat.down else card for at, card in enumerate(seat.cards)],
        "wild": JOKER in seat.board and seat.is_wild,
        "live": seat.live,
        "all_in": seat.all_in,
        "bet": seat.bet if hand.phase == BETTING else 0,
        "paid": seat.paid,
        "held_to": held_to(hand, seat),
        "hand": shown and KIND_WORDS[shown.kind],
        "name": shown and full_name(shown),
    }


def conceal(before: Hand, command: Command, now: Hand, *, undone: bool) -> Command:
    if isinstance(command, c.OutOfSequence) and command.cards and undone:
        return replace(command, cards=dict.fromkeys(command.cards, UNSEEN))
    if isinstance(command, c.StrayCard) and command.card and undone:
        return replace(command, card=UNSEEN)
    if isinstance(command, c.ReplaceCard) and undone:
        return replace(command, was=UNSEEN, card=UNSEEN)
    if isinstance(command, c.PickUp) and undone:
        return replace(command, seats={n: _face_down(one) for n, one in command.seats.items()})
    if isinstance(command, c.ReadShowdown) and undone:
        return replace(command, hands=())
    if not isinstance(command, c.CardCommand):
        return command
    # Whatever an undone command turned over is face down again.
    secret = undone or isinstance(command, c.PlayerExposed)
    if command.seat in before.places:
        seat = before.seat(command.seat)
        if isinstance(command, c.Deal):
            down_now = [s.cards[s.down] for s in now.seats if s.down is not None]
            secret = before.is_due_down(seat) or (undone and command.card in down_now)
        elif isinstance(command, c.CorrectCard):
            secret = undone or command.position - 1 == seat.down
    return replace(command, card=UNSEEN) if secret else command


def _face_down(lying: c.SeatAsItLies) -> c.SeatAsItLies:
    return replace(lying, cards=(UNSEEN,) * len(lying.cards), wild=False)
