"""Parses the text of a PHH action."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dealing.cards import RANKS, SUITS, UNSEEN, Card
from dealing.fields import Unreadable
from dealing.poker.commands import MOST_CARDS
from dealing.records.phh.amounts import to_cents

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_AMOUNT = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,3})?")
# The engine has no half-known card, so one with an unknown rank or suit is unseen.
_CARDS = {
    rank + suit: UNSEEN if "?" in (rank, suit) else Card.parse(rank + suit)
    for rank in (*RANKS, "?")
    for suit in (*SUITS, "?")
}
_LONGEST_CACHED = 40


class Action(NamedTuple):
    """An action has PHH's own `verb`, which is empty for a comment, and `-` for `sm -`."""

    verb: str
    seat: int = 0
    cards: tuple[Card, ...] = ()
    to: int = 0


def parse_actions(texts: list[object], players: int) -> list[Action]:
    """Return the hand's actions, or raise `Unreadable` for the first that cannot be read."""
    actions: list[Action] = []
    try:
        for text in texts:
            if not isinstance(text, str):
                raise Unreadable("Must be text")
            action = _parse_cached(text) if len(text) <= _LONGEST_CACHED else _parse(text)
            if action.seat > players:
                raise Unreadable(f"There is no p{action.seat} in a hand of {players} players")
            actions.append(action)
    except Unreadable as error:
        raise error.within(f"actions[{len(actions)}]") from None
    return actions


def _parse(text: str) -> Action:
    match text.partition("#")[0].split():
        case []:
            return Action("")
        case ["d", "dh", player, cards]:
            return Action("dh", _seat(player), _cards(cards))
        case ["d", "db", cards]:
            return Action("db", cards=_cards(cards))
        case [player, "f" | "cc" | "pb" | "sm" as verb]:
            return Action(verb, _seat(player))
        case [player, "cbr", amount]:
            return Action("cbr", _seat(player), to=_amount(amount))
        case [player, "sm", "-"]:
            return Action("-", _seat(player))
        case [player, "sm", cards]:
            return Action("sm", _seat(player), _cards(cards))
    raise Unreadable(f"{text[:40]!r} is not an action of this variant")


_parse_cached = lru_cache(16_384)(_parse)


def _seat(player: str) -> int:
    if not (numbered := _PLAYER.fullmatch(player)):
        raise Unreadable(f"{player[:20]!r} is not a player; write p and a number, such as p1")
    return int(numbered[1])


def _amount(text: str) -> int:
    if not _AMOUNT.fullmatch(text):
        raise Unreadable(f"{text[:20]!r} is not an amount; write a number, such as 12 or 0.25")
    return to_cents(Decimal(text.replace(",", "")))


def _cards(text: str) -> tuple[Card, ...]:
    text = text.replace("10", "T")
    if len(text) > 2 * MOST_CARDS:
        raise Unreadable(f"An action has at most {MOST_CARDS} cards")
    names = [text[at : at + 2] for at in range(0, len(text), 2)]
    try:
        return tuple([_CARDS[name.capitalize()] for name in names])
    except KeyError as error:
        raise Unreadable(f"{error} is not a card; write a rank and a suit, such as Kd") from None
