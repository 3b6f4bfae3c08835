"""Who contends for what, and who wins it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from dealing.mexican_poker.hand import Hand, Pot, Seat
from dealing.mexican_poker.ranking import Strength, rank_hand


def strength(seat: Seat) -> Strength:
    return rank_hand(seat.cards, wild=seat.is_wild)


def uncalled(paid: Mapping[int, int]) -> dict[int, int]:
    """What the largest contribution exceeds the second by. It goes back to its seat."""
    second, first = sorted(paid, key=paid.__getitem__)[-2:]
    return {first: paid[first] - paid[second]} if paid[first] > paid[second] else {}


def layered(hand: Hand, paid: Mapping[int, int]) -> list[Pot]:
    """The main pot and the side pots that these contributions form."""
    totals, live = sorted(paid.values()), hand.live
    pots: list[Pot] = []
    below = 0
    for rank, level in enumerate(totals[:-1]):
        if level == below:
            continue
        amount = (level - below) * (len(totals) - rank)
        contenders = tuple(s.number for s in live if not s.all_in or paid[s.number] >= level)
        if not contenders:
            payers = [seat for seat in hand.seats if paid[seat.number] >= level]
            contenders = (max(payers, key=lambda seat: seat.gave_up_as).number,)
        if pots and pots[-1].contenders == contenders:
            amount += pots.pop().amount
        pots.append(Pot(amount, contenders, {}))
        below = level
    return pots


def contributions(hand: Hand) -> dict[int, int]:
    return {seat.number: seat.paid for seat in hand.seats}


def awarded(hand: Hand) -> list[Pot]:
    """The pots with their winners, once every live hand is shown or only one is left."""
    live = hand.live
    strengths = {seat.number: strength(seat) for seat in live} if len(live) > 1 else {}
    return [
        Pot(pot.amount, pot.contenders, _shares(pot, strengths, hand.rules.chip))
        for pot in layered(hand, contributions(hand))
    ]


def winnings(pots: Iterable[Pot]) -> Counter[int]:
    won: Counter[int] = Counter()
    for pot in pots:
        won.update(pot.shares)
    return won


def _shares(pot: Pot, strengths: Mapping[int, Strength], chip: int) -> dict[int, int]:
    if len(pot.contenders) == 1:
        return {pot.contenders[0]: pot.amount}
    best = max(strengths[number] for number in pot.contenders)
    winners = [number for number in pot.contenders if strengths[number] == best]
    each, odd = divmod(pot.amount // chip, len(winners))
    return {number: (each + (place < odd)) * chip for place, number in enumerate(winners)}
