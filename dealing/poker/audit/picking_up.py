"""Sets the audit's own record of the seats to a table that was entered as it lay."""

from collections import Counter
from collections.abc import Mapping

from dealing.findings import Json
from dealing.poker.audit.payout import Layer
from dealing.poker.audit.player import Player

PICK_UPS = ("pick_up", "catch_up")


def enter_table(players: Mapping[int, Player], command: Json, street: int) -> list[Layer]:
    """Set each seat's cards and chips, and return the pots. The log had reached `street`."""
    lying = {player: command["seats"].get(str(seat), {}) for seat, player in players.items()}
    for player, seat in lying.items():
        bet = seat.get("bet", 0)
        in_front = min(bet, player.bets[street]) if street == command["street"] else 0
        player.gathered += player.paid - in_front
        player.ante, player.bets = 0, Counter({command["street"]: in_front})
        player.all_in |= seat.get("all_in", False)
        if not is_out(command, player):
            _enter_cards(player, seat)
    pots = []
    for pot in command["pots"]:
        named = pot.get("seats") or players
        shut_out = [p for p in lying if p.seat not in named and not is_out(command, p)]
        abandoned_to = [p for p in lying if p.seat in pot.get("seats", ()) and is_out(command, p)]
        pots.append(Layer(pot["amount"], abandoned_to or [p for p in lying if p not in shut_out]))
        for player in shut_out:
            player.is_shut_out = True
    return pots


def enter_bets(players: Mapping[int, Player], command: Json, *, missed_bets: bool) -> None:
    """Put each seat's bet in front of it. A stack that the table contradicts is not counted."""
    for number, player in players.items():
        seat = command["seats"].get(str(number), {})
        player.set_bet(command["street"], seat.get("bet", 0))
        left = player.stack or 0
        is_wrong = left < 0 or (left > 0 and seat.get("all_in") and not player.declared)
        if is_wrong or (missed_bets and not player.died_as):
            player.stack = None
        player.all_in |= player.stack == 0


def is_out(command: Json, player: Player) -> bool:
    return bool(command["seats"].get(str(player.seat), {"out": True}).get("out"))


def _enter_cards(player: Player, seat: Json) -> None:
    player.cards = dict(enumerate(seat.get("cards", ()), start=1))
    player.down = {at for at, card in player.cards.items() if card == "??"}
    due_down = ("??", "Jk") if seat.get("wild") else ("??",)
    player.due_down = {at for at, card in player.cards.items() if card in due_down}
    player.exposed = set()
