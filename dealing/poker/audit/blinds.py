"""Works out each seat's blind for the second count."""

from collections.abc import Mapping, Sequence

from dealing.findings import Json
from dealing.poker.audit.player import Player


def assign(players: Mapping[int, Player], entrants: Sequence[Json], rules: Json) -> Player:
    """Give each player the blind that they must post, and return who acts last before the flop."""
    order = list(players.values())
    if len(order) == 2:
        order.reverse()  # heads-up, the button posts first
    named = {one["seat"]: one["blind"] for one in entrants if one.get("blind") is not None}
    blinds = named or {order[0].seat: rules["small_blind"], order[1].seat: rules["big_blind"]}
    for one in entrants:
        players[one["seat"]].blind = blinds.get(one["seat"], 0) + one.get("post", 0)
    if not any(blinds.values()):
        return players[entrants[-1]["seat"]]
    return max(reversed(order), key=lambda player: blinds.get(player.seat, 0))


def take_back(players: Mapping[int, Player], street: int) -> None:
    """Return the blinds, live and dead, of a hand whose log begins later."""
    for player in players.values():
        if posted := player.bets.pop(street, 0) + player.gathered:
            player.stack = None if player.stack is None else player.stack + posted
            player.gathered, player.all_in = 0, False
