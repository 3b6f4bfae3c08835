"""Sets the audit's own count to a table that was entered as it lay."""

from collections import Counter
from collections.abc import Mapping

from dealing.findings import Json
from dealing.poker.audit import blinds
from dealing.poker.audit.count import Count, Street
from dealing.poker.audit.payout import Layer
from dealing.poker.audit.player import Player

PICK_UPS = ("pick_up", "catch_up")


def pick_up(count: Count, entry: int, command: Json) -> None:
    players, last, number = count.players, count.street, command["street"]
    if command["type"] == "pick_up":
        blinds.take_back(players, count.first)
    count.was_picked_up, count.board = True, list(command.get("board", ()))
    count.gathered = _enter_table(players, command, last.number)
    unseen = sum(pot.amount for pot in count.gathered) - sum(p.gathered for p in players.values())
    _enter_bets(players, command, missed_bets=unseen != count.unseen)
    count.unseen = unseen
    for player in count.live:
        if _is_out(command, player):
            count.kill(player)
    for player in players.values():
        if player.died_as and number == count.last and count.variant["short_stub"] == "discards":
            player.keep_cards(0)
    checked = players if command.get("betting_over") else command.get("checked", ())
    has_blinds = count.streets[number]["opening"] == "after_blinds"
    bettors = {p for p in count.live if p.bets[number] > (p.blind if has_blinds else 0)}
    acted = bettors | {p for p in count.live if p.seat in checked and not p.all_in}
    opening_bets = int(bool(bettors) and not has_blinds)
    cards, board = count.cards_on(number)
    if len(count.board) > board:  # a community card has taken the place of the last street
        cards, board = cards - 1, 1
    count.street = Street(
        number,
        cards,
        board,
        acted=acted,
        actions=len(acted) + count.deaths - opening_bets,
        has_chips=len(bettors) > opening_bets,
        has_a_card=any(player.dealt == cards for player in count.live),
        is_canceled=last.is_canceled and last.number == number,
    )
    if has_blinds and not (checked or count.highest_bet()):
        count.post_blinds()
    elif number == count.first and count.highest_bet():
        count.owe_in_full(count.rules.get("big_blind") or count.rules.get("bring_in", 0))
    if number > count.first or acted or count.deaths or "to_act" in command:
        count.opened_at = count.opened_at or entry


def _enter_table(players: Mapping[int, Player], command: Json, street: int) -> list[Layer]:
    """Set each seat's cards and chips, and return the pots. The log had reached `street`."""
    lying = {player: command["seats"].get(str(seat), {}) for seat, player in players.items()}
    for player, seat in lying.items():
        bet = seat.get("bet", 0)
        in_front = min(bet, player.bets[street]) if street == command["street"] else 0
        player.gathered += player.paid - in_front
        player.ante, player.bets = 0, Counter({command["street"]: in_front})
        player.all_in |= seat.get("all_in", False)
        if not _is_out(command, player):
            _enter_cards(player, seat)
    pots = []
    for pot in command["pots"]:
        named = pot.get("seats") or players
        shut_out = [p for p in lying if p.seat not in named and not _is_out(command, p)]
        abandoned_to = [p for p in lying if p.seat in pot.get("seats", ()) and _is_out(command, p)]
        pots.append(Layer(pot["amount"], abandoned_to or [p for p in lying if p not in shut_out]))
        for player in shut_out:
            player.is_shut_out = True
    return pots


def _enter_bets(players: Mapping[int, Player], command: Json, *, missed_bets: bool) -> None:
    """Put each seat's bet in front of it. A stack that the table contradicts is not counted."""
    for number, player in players.items():
        seat = command["seats"].get(str(number), {})
        player.set_bet(command["street"], seat.get("bet", 0))
        left = player.stack or 0
        is_wrong = left < 0 or (left > 0 and seat.get("all_in") and not player.declared)
        if is_wrong or (missed_bets and not player.died_as):
            player.stack = None
        player.all_in |= player.stack == 0


def _is_out(command: Json, player: Player) -> bool:
    return bool(command["seats"].get(str(player.seat), {"out": True}).get("out"))


def _enter_cards(player: Player, seat: Json) -> None:
    player.cards = dict(enumerate(seat.get("cards", ()), start=1))
    player.down = {at for at, card in player.cards.items() if card == "??"}
    due_down = ("??", "Jk") if seat.get("wild") else ("??",)
    player.due_down = {at for at, card in player.cards.items() if card in due_down}
    player.exposed = set()
