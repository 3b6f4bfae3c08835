"""Works out from the second count who should have been paid what."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dealing.findings import Json
from dealing.poker.audit.hand_values import HandValues
from dealing.poker.audit.player import Player


class Layer(NamedTuple):
    """A layer is the main pot or a side pot, with the players who can win it."""

    amount: int
    contenders: list[Player]


def going_back(players: list[Player]) -> Counter[int]:
    """Return the uncalled bet, keyed by its seat."""
    *_, second, first = sorted(players, key=lambda player: player.paid)
    return Counter({first.seat: first.paid - second.paid})


def layers(players: list[Player], gathered: list[Layer]) -> list[Layer]:
    """Return the pots: those that were dead money or were picked up, joined with the bets."""
    pots = _layers_of_bets(players)
    for amount, everybody in reversed(gathered):
        contenders = [player for player in everybody if not player.died_as]
        contenders = contenders or [max(everybody, key=lambda player: player.died_as)]
        alike = sum(pot.amount for pot in pots if pot.contenders == contenders)
        others = [pot for pot in pots if pot.contenders != contenders]
        pots = [Layer(amount + alike, contenders), *others] if amount else pots
    return sorted(pots, key=lambda pot: -len(pot.contenders)) if gathered else pots


def _layers_of_bets(players: list[Player]) -> list[Layer]:
    """Build the pots by taking the smallest stake off every stake, until at most one is left."""
    left = {player: player.paid for player in players}
    pots: list[Layer] = []
    while len(payers := [player for player in players if left[player]]) > 1:
        skimmed = min(left[player] for player in payers)
        for player in payers:
            left[player] -= skimmed
        contenders = [p for p in players if not p.died_as and (p in payers or not p.all_in)]
        contenders = contenders or [max(payers, key=lambda player: player.died_as)]
        earlier = pots.pop().amount if pots and pots[-1].contenders == contenders else 0
        pots.append(Layer(earlier + skimmed * len(payers), contenders))
    return pots


def less_the_fee(main: Layer, fee: Json, street: int) -> Layer:
    """Take the drop, jackpot money included, out of the main pot of a hand that ended here."""
    due = fee["amount" if street >= fee["full_from_street"] else "reduced"] + fee.get("promo", 0)
    return Layer(max(0, main.amount - due), main.contenders)


def shares(pots: list[Layer], chip: int, values: HandValues, board: Sequence[str]) -> Counter[int]:
    """Split the pots chip by chip, between high and low and then among the winners of each."""
    won: Counter[int] = Counter()
    for amount, contenders in pots:
        sides = [[contenders[0].seat]]
        if len(contenders) > 1:
            sides = values.winners([player.as_a_hand for player in contenders], board)
        for side, winners in enumerate(sides):
            chips = range(side, amount // chip, len(sides))
            for place, seat in enumerate(winners):
                won[seat] += len(chips[place :: len(winners)]) * chip
    return +won  # the unary plus drops the seats that won nothing
