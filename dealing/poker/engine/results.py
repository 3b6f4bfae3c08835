"""Builds the result keys of a hand, which name no card."""

from collections import Counter
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from dealing.fields import by_seat
from dealing.game import COMPLETE, collection_keys
from dealing.poker.engine.hand import Hand, Pot
from dealing.poker.engine.pots import strength

_number = attrgetter("number")


def result(hand: Hand) -> dict[str, Any]:
    settlement = hand.settlement
    received = settlement.received if settlement else {}
    live, net, stacks = [], {}, {}
    for seat in sorted(hand.seats, key=_number):
        if seat.live:
            live.append(seat)
        name, back = str(seat.number), received.get(seat.number, 0)
        net[name] = back - seat.paid - seat.fee
        stacks[name] = seat.stack_with(back)
    keys: dict[str, Any] = {"live": [*map(_number, live)]}
    if settlement:
        keys["net"] = net
        keys |= collection_keys(hand.entrants, hand.rules.collection, hand.phase, settlement.drop)
        if settlement.held:
            keys["held"] = settlement.held
        if len(live) > 1 and was_shown_down(hand):
            keys["hands"] = {str(seat.number): strength(hand, seat).kind for seat in live}
        keys["pots"] = [pot_keys(pot) for pot in settlement.pots]
    if hand.picked_up:
        keys["picked_up"] = {"street": hand.picked_up.street, "unseen": hand.picked_up.unseen}
    keys["stacks"] = stacks
    return keys


def staked(hand: Hand) -> dict[int, int]:
    return {seat.number: seat.paid + seat.fee for seat in hand.seats}


def winnings(hand: Hand) -> Mapping[int, int]:
    if (settlement := hand.settlement) is None or settlement.held:
        return {}
    won = sum((Counter(pot.shares) for pot in settlement.pots), Counter[int]())
    return settlement.paid_otherwise or won


def was_shown_down(hand: Hand) -> bool:
    """Return whether the hand was played out and two or more live hands were shown."""
    played_out = hand.phase == COMPLETE and not (hand.settlement and hand.settlement.is_summary)
    downs = [seat.down for seat in hand.seats if seat.live]
    return played_out and len(downs) > 1 and not any(downs)


def pot_keys(pot: Pot) -> dict[str, Any]:
    keys = {"amount": pot.amount, "seats": sorted(pot.contenders), "won": by_seat(pot.shares)}
    if pot.halves:
        keys["high"], keys["low"] = map(by_seat, pot.halves)
    return keys
