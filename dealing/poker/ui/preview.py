"""Shows which seats a ruling leaves live, and where it leaves each dollar that was put in."""

from collections.abc import Iterator

from dealing.game import COMPLETE
from dealing.phrases import Money, Phrase, seats_named
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.prompt import prompt
from dealing.poker.ui.view import drop_now, pots_now
from dealing.ui.ruling_options import Move, Preview


def preview(before: Hand, after: Hand) -> Preview:
    live = [] if after.settlement else sorted(seat.number for seat in after.live)
    moves = [move for move in _moves(before, after) if move.amount]
    added = [
        Phrase("Seat {seat} puts in {amount}", seat=seat.number, amount=Money(more))
        for seat in after.seats
        if (more := seat.paid - before.seat(seat.number).paid) > 0
    ]
    return Preview(live, moves, prompt(after), added)


def _back(seat: int, amount: int) -> Move:
    return Move(amount, Phrase("back to seat {seat}", seat=seat))


def _moves(before: Hand, after: Hand) -> Iterator[Move]:
    settlement, seats = after.settlement, sorted(after.seats, key=lambda seat: seat.number)
    if settlement and after.phase != COMPLETE:
        yield from (_back(seat.number, settlement.received[seat.number]) for seat in seats)
        if after.picked_up:
            yield Move(
                after.picked_up.unseen, Phrase("back to whoever bet it before the log began")
            )
        return
    yield from (_back(s.number, max(0, before.seat(s.number).paid - s.paid)) for s in seats)
    pots, uncalled = pots_now(after)
    yield from (_back(seat, amount) for seat, amount in uncalled.items())
    if settlement and settlement.held:
        yield Move(settlement.held, Phrase("held by the floor"))
    elif settlement and settlement.paid_otherwise:
        for seat, share in settlement.paid_otherwise.items():
            yield Move(share, Phrase("to seat {seat}", seat=seat))
    else:
        for pot in pots:
            for seat, share in pot.shares.items():
                yield Move(share, Phrase("to seat {seat}", seat=seat))
            if not pot.shares:
                contenders = seats_named(*sorted(pot.contenders))
                yield Move(pot.amount, Phrase("in a pot: {seats}", seats=contenders))
    if after.has_bets_out:
        yield Move(sum(seat.bet for seat in seats), Phrase("in this street's bets"))
    collection = sum(seat.fee for seat in seats) + drop_now(after).total
    yield Move(collection, Phrase("to the house, as the collection"))
