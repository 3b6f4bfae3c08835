"""Defines the rules and the state of a hand whose play is never logged."""

from typing import Any, Self

import msgspec
from msgspec.structs import replace

from dealing.commands import Command, SetStack, Summary, Void
from dealing.fields import Cents, Name, by_seat
from dealing.frozen_dict import FrozenDict
from dealing.game import (
    COMPLETE,
    ENDED,
    MISDEAL,
    NO_DROP,
    VOID,
    Drop,
    Entrant,
    Flag,
    PotFee,
    collection_keys,
)
from dealing.phrases import seats_named
from dealing.refusals import HAND_OVER, NO_SUCH_SEAT

PLAYING = "playing"


class OtherGameRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`title` is the room's name for the game. Each seat pays `collection` for each hand."""

    title: Name
    collection: Cents = 0


class Hand(msgspec.Struct):
    """All that is known of a hand is who was dealt in, how it ended, and what the house took."""

    rules: OtherGameRules
    seats: tuple[Entrant, ...]
    pot_fee: PotFee | None
    phase: str = PLAYING
    to_act: None = None
    flags: tuple[Flag, ...] = ()
    recounts: FrozenDict[int, int | None] = FrozenDict()
    drop: Drop = NO_DROP

    def copy(self) -> Self:
        return replace(self)

    @property
    def fees(self) -> dict[int, int]:
        return {one.seat: one.fee(self.rules.collection) for one in self.seats}

    def check_dealt_in(self, *seats: int) -> None:
        for seat in seats:
            if seat not in self.fees:
                raise NO_SUCH_SEAT(seat=seat, seats=seats_named(*sorted(self.fees)))


def apply(hand: Hand, command: Command) -> None:
    if hand.phase in ENDED:
        raise HAND_OVER()
    match command:
        case SetStack(seat=seat, stack=stack):
            hand.check_dealt_in(seat)
            hand.recounts = hand.recounts.with_item(seat, stack)
        case Summary():
            hand.check_dealt_in(*command.winners)
            hand.phase = COMPLETE
            if hand.pot_fee:
                hand.drop = hand.pot_fee.drop(command.pot, reduced=command.reduced)
        case _:
            hand.phase = VOID if isinstance(command, Void) else MISDEAL


def result(hand: Hand) -> dict[str, Any]:
    """Return the result keys. Nobody saw the bets of a hand that stands, so no stack is known."""
    fees, stands = hand.fees, hand.phase == COMPLETE
    stacks = {one.seat: one.stack and one.stack - fees[one.seat] for one in hand.seats}
    stacks |= hand.recounts
    if hand.phase not in ENDED:
        return {"stacks": by_seat(stacks)}
    after = {
        seat: None if stands or stack is None else stack + fees[seat]
        for seat, stack in stacks.items()
    }
    return {
        "net": by_seat({seat: -fee if stands else 0 for seat, fee in fees.items()}),
        **collection_keys(hand.seats, hand.rules.collection, hand.phase, hand.drop),
        "stacks": by_seat(after),
    }
