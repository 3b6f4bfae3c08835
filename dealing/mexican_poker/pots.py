"""Builds the main pot and the side pots, and awards them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from dealing.frozen_dict import FrozenDict
from dealing.game import NO_DROP, Drop
from dealing.mexican_poker.hand import Hand, Pot, Seat
from dealing.mexican_poker.ranking import Strength, rank_hand


def strength(seat: Seat) -> Strength:
    return rank_hand(seat.cards, wild=seat.is_wild)


def uncalled(paid: Mapping[int, int]) -> dict[int, int]:
    """Return the part of the largest contribution that nobody matched, keyed by its seat."""
    second, first = sorted(paid, key=paid.__getitem__)[-2:]
    return {first: paid[first] - paid[second]} if paid[first] > paid[second] else {}


def layered(hand: Hand, paid: Mapping[int, int]) -> list[Pot]:
    """Return the main pot and the side pots, with these contributions in them."""
    pots = _from_contributions(hand, paid)
    return _with_gathered(hand, hand.picked_up.pots, pots) if hand.picked_up else pots


def _with_gathered(hand: Hand, gathered: Iterable[Pot], pots: list[Pot]) -> list[Pot]:
    """Join the pots that were picked up to the later ones that the same seats contend for."""
    amounts = Counter[tuple[int, ...]]()
    for pot in gathered:
        seats = [hand.seat(number) for number in pot.contenders]
        live = [seat for seat in seats if seat.live] or [max(seats, key=_gave_up_as)]
        amounts[tuple(seat.number for seat in live)] += pot.amount
    for pot in pots:
        amounts[pot.contenders] += pot.amount
    joined = [Pot(amount, contenders) for contenders, amount in amounts.items() if amount]
    return sorted(joined, key=lambda pot: -len(pot.contenders))


def _gave_up_as(seat: Seat) -> int:
    return seat.gave_up_as


def _from_contributions(hand: Hand, paid: Mapping[int, int]) -> list[Pot]:
    totals, live = sorted(paid.values()), []
    for seat in hand.seats:
        if seat.live:
            if seat.all_in:
                return _with_side_pots(hand, paid, totals)
            live.append(seat.number)
    called = sum(totals) - totals[-1] + totals[-2]
    return [Pot(called, tuple(live))] if called else []


def _with_side_pots(hand: Hand, paid: Mapping[int, int], totals: list[int]) -> list[Pot]:
    live = hand.live
    pots: list[Pot] = []
    below = 0
    for rank, level in enumerate(totals[:-1]):
        if level == below:
            continue
        amount = (level - below) * (len(totals) - rank)
        contenders = tuple(s.number for s in live if not s.all_in or paid[s.number] >= level)
        if not contenders:
            payers = [seat for seat in hand.seats if paid[seat.number] >= level]
            contenders = (max(payers, key=_gave_up_as).number,)
        if pots and pots[-1].contenders == contenders:
            amount += pots.pop().amount
        pots.append(Pot(amount, contenders))
        below = level
    return pots


def contributions(hand: Hand) -> dict[int, int]:
    """Return what each seat has put in since the log began, by seat number."""
    return {seat.number: seat.contribution for seat in hand.seats}


def drop(hand: Hand) -> Drop:
    """Return what would leave the main pot for the house if the hand ended now."""
    if not hand.pot_fee or not (pots := layered(hand, contributions(hand))):
        return NO_DROP
    return hand.pot_fee.drop(pots[0].amount, reduced=hand.street < hand.pot_fee.full_from_street)


def after_drop(hand: Hand) -> list[Pot]:
    """Return the pots as they are left to the players."""
    pots = layered(hand, contributions(hand))
    if taken := drop(hand).total:
        pots[0] = Pot(pots[0].amount - taken, pots[0].contenders)
    return pots


def awarded(hand: Hand) -> list[Pot]:
    """Return the pots with their winners, once every live hand is shown or only one is left."""
    pots = after_drop(hand)
    return [Pot(pot.amount, pot.contenders, FrozenDict(_shares(pot, hand))) for pot in pots]


def winnings(pots: Iterable[Pot]) -> dict[int, int]:
    won: dict[int, int] = {}
    for pot in pots:
        add_to(won, pot.shares)
    return won


def add_to(received: dict[int, int], more: Mapping[int, int]) -> None:
    """Add each seat's amount in `more` to `received`, in place."""
    for number, amount in more.items():
        received[number] = received.get(number, 0) + amount


def _shares(pot: Pot, hand: Hand) -> dict[int, int]:
    """Split a pot among its best hands. Odd chips go in button order."""
    if len(pot.contenders) == 1:
        return {pot.contenders[0]: pot.amount}
    best, winners = None, []
    for number in pot.contenders:
        its_strength = strength(hand.seat(number))
        if best is None or its_strength > best:
            best, winners = its_strength, [number]
        elif its_strength == best:
            winners.append(number)
    if len(winners) == 1:
        return {winners[0]: pot.amount}
    chip = hand.rules.chip
    each, odd = divmod(pot.amount // chip, len(winners))
    return {
        number: (each + 1 if place < odd else each) * chip for place, number in enumerate(winners)
    }
