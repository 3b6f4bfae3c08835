"""The result keys of a hand. They name no card."""

from typing import Any

from dealing.fields import by_seat
from dealing.game import COMPLETE, takings
from dealing.mexican_poker.hand import Hand, Pot
from dealing.mexican_poker.pots import strength


def result(hand: Hand) -> dict[str, Any]:
    keys: dict[str, Any] = {"live": sorted(seat.number for seat in hand.live)}
    settlement = hand.settlement
    received = settlement.received if settlement else {}
    if settlement:
        keys["net"] = by_seat(
            {s.number: received.get(s.number, 0) - s.paid - hand.fee(s) for s in hand.seats}
        )
        keys |= takings(hand.entrants, hand.rules.collection, hand.phase)
        if settlement.held:
            keys["held"] = settlement.held
        if was_shown_down(hand):
            keys["hands"] = by_seat({seat.number: strength(seat).kind.name for seat in hand.live})
        keys["pots"] = [pot_keys(pot) for pot in settlement.pots]
    keys["stacks"] = by_seat(
        {s.number: s.stack_with(received.get(s.number, 0)) for s in hand.seats}
    )
    return keys


def was_shown_down(hand: Hand) -> bool:
    played_out = hand.phase == COMPLETE and not (hand.settlement and hand.settlement.is_summary)
    return played_out and len(hand.live) > 1 and all(seat.down is None for seat in hand.live)


def pot_keys(pot: Pot) -> dict[str, Any]:
    return {"amount": pot.amount, "seats": sorted(pot.contenders), "won": by_seat(pot.shares)}
