"""Builds the main pot and the side pots, and awards them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from dealing.frozen_dict import FrozenDict
from dealing.game import NO_DROP, Drop
from dealing.poker.engine.hand import Hand, Pot
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import Ranking, Strength


def strength(hand: Hand, seat: Seat) -> Strength:
    """Return the strength of the seat's high hand, all of whose cards must be known."""
    best = hand.variant.rankings[0].best(seat.cards, hand.board, seat.is_wild)
    assert best is not None
    return best.strength


def uncalled(paid: Mapping[int, int]) -> dict[int, int]:
    """Return the part of the largest contribution that nobody matched, keyed by its seat."""
    second, first = sorted(paid, key=paid.__getitem__)[-2:]
    return {first: paid[first] - paid[second]} if paid[first] > paid[second] else {}


def layered(hand: Hand, paid: Mapping[int, int]) -> list[Pot]:
    """Return the main pot and the side pots, with these contributions in them."""
    pots = _from_contributions(hand, paid)
    return _with_gathered(hand, hand.gathered, pots) if hand.gathered else pots


def _with_gathered(hand: Hand, gathered: Iterable[Pot], pots: list[Pot]) -> list[Pot]:
    """Join the gathered pots to the later ones that the same seats contend for."""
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
    """Return what each seat has put in apart from the gathered pots, by seat number."""
    return {seat.number: seat.contribution for seat in hand.seats}


def drop(hand: Hand) -> Drop:
    """Return what would leave the main pot for the house if the hand ended now."""
    if not hand.pot_fee or not (pots := layered(hand, contributions(hand))):
        return NO_DROP
    is_early = hand.street_number < hand.pot_fee.full_from_street
    return hand.pot_fee.drop(pots[0].amount, reduced=is_early)


def after_drop(hand: Hand) -> list[Pot]:
    """Return the pots as they are left to the players."""
    pots = layered(hand, contributions(hand))
    if taken := drop(hand).total:
        pots[0] = Pot(pots[0].amount - taken, pots[0].contenders)
    return pots


def awarded(hand: Hand) -> list[Pot]:
    """Return the pots with their winners, once every live hand is shown or only one is left."""
    return [_award(hand, pot) for pot in after_drop(hand)]


def winnings(pots: Iterable[Pot]) -> dict[int, int]:
    won: dict[int, int] = {}
    for pot in pots:
        add_to(won, pot.shares)
    return won


def add_to(received: dict[int, int], more: Mapping[int, int]) -> None:
    """Add each seat's amount in `more` to `received`, in place."""
    for number, amount in more.items():
        received[number] = received.get(number, 0) + amount


def _award(hand: Hand, pot: Pot) -> Pot:
    """Split a pot among the rankings that have a winner, and each part among its winners."""
    if len(pot.contenders) == 1:
        return Pot(pot.amount, pot.contenders, FrozenDict({pot.contenders[0]: pot.amount}))
    seats, chip = [hand.seat(number) for number in pot.contenders], hand.rules.chip
    sides = [won for ranking in hand.variant.rankings if (won := _winners(hand, ranking, seats))]
    if len(sides) == len(sides[0]) == 1:
        return Pot(pot.amount, pot.contenders, FrozenDict({sides[0][0]: pot.amount}))
    halves = tuple(
        FrozenDict(zip(winners, _split(part, len(winners), chip), strict=True))
        for winners, part in zip(sides, _split(pot.amount, len(sides), chip), strict=True)
    )
    shares: dict[int, int] = {}
    for half in halves:
        add_to(shares, half)
    return Pot(pot.amount, pot.contenders, FrozenDict(shares), halves if len(halves) > 1 else ())


def _winners(hand: Hand, ranking: Ranking, seats: list[Seat]) -> list[int]:
    """Return the seats with the best hand by this ranking, in the order of the odd chips."""
    top, winners = None, []
    for seat in seats:
        if best := ranking.best(seat.cards, hand.board, seat.is_wild):
            if top is None or best.strength > top:
                top, winners = best.strength, [seat]
            elif best.strength == top:
                winners.append(seat)
    if hand.variant.odd_chips_by_suit:
        winners.sort(key=lambda seat: ranking.suit_order(seat.cards))
    return [seat.number for seat in winners]


def _split(amount: int, ways: int, chip: int) -> list[int]:
    """Divide an amount in whole chips. The first parts get an odd chip each."""
    each, odd = divmod(amount // chip, ways)
    return [(each + 1) * chip] * odd + [each * chip] * (ways - odd)
