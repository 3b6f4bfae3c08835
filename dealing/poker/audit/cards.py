"""Follows the cards for the second count: the deal, the stub, and what is shown or exposed."""

from collections.abc import Iterable

from dealing.findings import Fault, Json
from dealing.phrases import Phrase
from dealing.poker.audit.count import Count, Street
from dealing.poker.audit.player import Player

_SECOND_STRAY_CARD = {
    "boxed": Phrase("A second boxed card calls the hand off."),
    "extra": Phrase("A second extra card calls the hand off."),
    "exposed": Phrase("A second exposed card calls the hand off."),
}


def deal_down(count: Count, entry: int, named: Iterable[str]) -> None:
    cards = iter(named)
    while (due := _next_to_be_dealt(count)) and due.is_due_down:
        deal(count, entry, due, next(cards, "??"))


def deal(count: Count, entry: int, player: Player, card: str) -> None:
    due = min(count.live, key=lambda one: one.dealt)
    if due is not player and not count.faults["deal"]:
        count.add_fault(
            "deal",
            entry,
            Phrase(
                "Seat {seat} got the card due to seat {other}.",
                seat=player.seat,
                other=due.seat,
            ),
        )
    if player.dealt == count.street.cards:
        begin_next_street(count)
    count.street.has_a_card = True
    player.take_card(card)
    if card == "??" and player.dealt not in player.down:
        count.add_fault(
            "deal",
            entry,
            Phrase("Seat {seat}'s card was due up, and lies down.", seat=player.seat),
        )


def deal_board(count: Count, entry: int, card: str) -> None:
    if len(count.board) == count.street.board:
        begin_next_street(count)
    count.board.append(card)
    if len(count.board) > count.street.board:
        count.add_fault("deal", entry, Phrase("The board got a card that was not due."))


def _next_to_be_dealt(count: Count) -> Player | None:
    """Return who gets the next card, if it is for a seat and no betting comes first."""
    if count.short_of_cards():
        return min(count.live, key=lambda one: one.dealt)
    is_over = count.is_dealt() and not count.somebody_must_act()
    has_more = count.street.cards < count.cards_on(min(count.street.number + 1, count.last))[0]
    return count.live[0] if is_over and has_more and count.street.number < count.last else None


def begin_next_street(count: Count) -> None:
    last, number = count.street, count.street.number + 1
    had_betting = bool(last.acted) or last.is_canceled
    count.street = Street(number, *count.cards_on(number), follows_no_betting=not had_betting)
    if number == count.last:
        _count_the_stub(count, last)


def _count_the_stub(count: Count, before: Street) -> None:
    """Make up for a stub that is too short for the last street, as the variant does."""
    street, remedy = count.street, count.variant["short_stub"]
    not_burned = [stray for stray in count.set_aside if stray["why"] != "extra"]
    dealt = sum(player.dealt for player in count.players.values()) + len(count.board)
    left = len(count.variant["deck"]) - dealt - len(not_burned)
    due = (street.cards - before.cards) * len(count.live) + street.board - before.board
    dead = [one for one in count.players.values() if one.died_as and remedy == "discards"]
    if remedy != "burn_cards" and left + sum(one.dealt for one in dead) < due + 2:
        street.cards, street.board, due = before.cards, 1, 1
    if left - count.burned < due + 2:
        count.set_aside = not_burned  # the burn cards are scrambled back into the stub
        for player in dead:
            player.keep_cards(0)


def reveal(count: Count, entry: int, player: Player, command: Json) -> None:
    kind = command["type"]
    if count.is_at_showdown or (kind == "player_exposed" and count.nobody_can_bet()):
        count.was_shown = count.betting_is_over = True
    count.has_show_command |= kind == "show"
    card, position = command["card"], player.position_of(command["card"])
    remedy = {"player_exposed": "plays_down", "dealer_exposed": _remedy(count)}.get(kind, "")
    if remedy == "replaced":
        _replace_exposed_card(count, entry, player, card)
        return
    if card != "??":
        player.cards[position], player.last_shown = card, position
        player.exposed.add(position)
    if remedy != "plays_down":
        player.down.remove(position)


def _remedy(count: Count) -> str:
    """Return what becomes of a down card that the dealer exposes now."""
    remedy: str = count.streets[count.street.number]["exposed"]
    is_under_way = not count.is_dealt() or count.somebody_must_act()
    is_in_time = len(count.live) > 1 and is_under_way and count.is_early()
    return "plays_down" if remedy == "replaced" and not is_in_time else remedy


def _replace_exposed_card(count: Count, entry: int, player: Player, card: str) -> None:
    position = player.position_of(card)
    player.cards[position] = "??"
    player.exposed.discard(position)
    if count.replaced and count.street.number == count.first:
        count.should_end.append(Fault(entry, _SECOND_STRAY_CARD["exposed"]))
    count.replaced.append(card)


def replace_card(count: Count, was: str, card: str) -> None:
    swapped = {was: card, card: was}
    count.board = [swapped.get(one, one) for one in count.board]
    for player in count.players.values():
        player.cards = {at: swapped.get(one, one) for at, one in player.cards.items()}


def stray_card(count: Count, entry: int, command: Json) -> None:
    why = command["why"]
    is_second = any(stray["why"] == why for stray in count.set_aside)
    is_early = count.street.number == count.first and count.is_early()
    if is_second and (why == "boxed" or (why == "extra" and is_early)):
        count.should_end.append(Fault(entry, _SECOND_STRAY_CARD[why]))
    if why != "premature" or count.variant["premature_card"] != "reshuffled":
        count.set_aside.append(command)


def burn_error(count: Count, burned: int) -> None:
    street = count.street
    has_gone_on = street.acted or street.is_canceled or count.has_show_command
    if street.number == count.first or has_gone_on or len(count.live) == 1:
        count.burned += burned - 1
        return
    cards, board = count.cards_on(street.number - 1)
    del count.board[board:]
    for player in count.live:
        player.keep_cards(cards)
