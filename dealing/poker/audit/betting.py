"""Follows the chips for the second count: the actions, the opening, and any recount."""

from dealing.findings import Json
from dealing.phrases import Phrase
from dealing.poker.audit.count import Count
from dealing.poker.audit.hand_values import SUITS
from dealing.poker.audit.player import Player

CALLS = ("call", "string_raise", "large_chip")
ACTIONS = ("check", *CALLS, "bring_in", "bet", "all_in", "fold")
_WRONG_OPENER = {
    "high_card": Phrase("Seat {seat} acted first, and seat {other} had the high card."),
    "low_card": Phrase("Seat {seat} acted first, and seat {other} had the low card."),
    "after_blinds": Phrase("Seat {seat} acted first, and seat {other} sat after the blinds."),
}


def act(count: Count, entry: int, player: Player, command: Json) -> None:
    kind, street, highest = command["type"], count.street, count.highest_bet()
    if count.opened_at is None:
        count.opened_at = entry
        _check_opener(count, entry, player)
    street.acted.add(player)
    street.actions += bool(highest) or kind in ("check", "fold")
    street.has_chips |= bool(highest) and kind not in ("check", "fold")
    street.cut_short |= bool(count.short_of_cards())
    if kind in ("check", "fold"):
        return
    if street.is_canceled:
        count.add_fault(
            "irregularities", entry, Phrase("A street dealt out of sequence was bet on.")
        )
    most = None if player.stack is None else player.stack + player.bets[street.number]
    total = command.get("to") or most or 0
    bring_in = count.rules.get("bring_in", 0) if street.number == count.first else 0
    if kind in (*CALLS, "bring_in"):
        due = highest or bring_in
        total = due if most is None else min(due, most)
    if not highest and total <= bring_in and kind != "bet":
        count.owe_in_full(bring_in)
    if most is not None and total > most:
        count.add_fault(
            "betting", entry, Phrase("Seat {seat} bet more than it had.", seat=player.seat)
        )
    player.set_bet(street.number, total)
    player.all_in = kind == "all_in" or player.stack == 0


def _check_opener(count: Count, entry: int, player: Player) -> None:
    if count.street.number != count.first or count.short_of_cards():
        return
    opening = count.streets[count.first]["opening"]
    if (due := _opener(count, opening)) and due is not player and not due.all_in:
        sentence = Phrase(_WRONG_OPENER[opening].template, seat=player.seat, other=due.seat)
        count.add_fault("opening", entry, sentence)


def _opener(count: Count, opening: str) -> Player | None:
    def up_cards(one: Player) -> list[str]:
        return [card for at, card in one.cards.items() if at not in one.down and card != "??"]

    def by_suit(one: Player) -> list[tuple[int, int]]:
        return sorted((count.values.height(card), SUITS.index(card[1])) for card in up_cards(one))

    if opening == "high_card":
        return max(count.live, key=lambda p: max(map(count.values.height, up_cards(p)), default=-1))
    if opening == "low_card":
        return min(filter(up_cards, count.live), key=by_suit, default=None)
    if opening == "after_blinds":
        order = list(count.players.values())
        after = order.index(count.last_blind) + 1
        return next(one for one in order[after:] + order[:after] if not one.died_as)
    return None


def retrieve(count: Count, player: Player) -> None:
    street = count.street
    player.died_as = 0
    player.cards = {at: card for at, card in player.cards.items() if at <= player.dealt}
    street.cut_short &= player.dealt >= street.cards
    owed = count.highest_bet() - player.bets[street.number]
    if owed and count.betting_is_over and not player.all_in:
        player.add_to_bet(street.number, owed)


def recount(count: Count, entry: int, player: Player, stack: int | None) -> None:
    if count.betting_is_over:
        found = (stack or 0) - (player.stack or 0) - count.bought.get(entry, 0)
        if found > 0 and player.all_in and not player.declared:
            player.found_at = entry
    elif stack is not None:
        player.all_in = not stack or (player.all_in and count.stays_all_in(player))
    player.stack = stack


def play_found_chips(count: Count, player: Player) -> None:
    found, street = player.stack or 0, count.street.number
    short = max(one.paid for one in count.players.values()) - player.paid
    player.add_to_bet(street, short or found)
    for other in count.live:
        if not (short or other.all_in):
            other.add_to_bet(street, found)
