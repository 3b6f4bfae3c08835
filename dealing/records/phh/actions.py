"""Parses the text of a PHH action."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dealing.cards import RANKS, SUITS, UNSEEN, Card
from dealing.commands import Command
from dealing.fields import Unreadable
from dealing.poker import commands as c
from dealing.records.phh.amounts import to_cents

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_AMOUNT = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,3})?")
# The engine has no half-known card, so one with an unknown rank or suit is unseen.
_CARDS = {
    rank + suit: UNSEEN if "?" in (rank, suit) else Card.parse(rank + suit)
    for rank in (*RANKS, "?")
    for suit in (*SUITS, "?")
}
_KINDS: dict[str, tuple[type[c.SeatCommand], ...]] = {
    "f": (c.Fold,),
    "cc": (c.Check, c.Call),
    "pb": (c.BringIn,),
    "sm": (),
}
_LONGEST_CACHED = 40


class Action(NamedTuple):
    """An action has PHH's own `verb`, which is empty for a comment, and `-` for `sm -`."""

    verb: str
    seat: int = 0
    cards: tuple[Card, ...] = ()
    commands: tuple[Command, ...] = ()
    """These deal the cards, or make the bet. A `cc` has both its check and its call."""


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
            seat, dealt = _seat(player), _cards(cards)
            return Action("dh", seat, dealt, tuple([c.Deal(seat, card) for card in dealt]))
        case ["d", "db", cards]:
            if UNSEEN in (dealt := _cards(cards)):
                raise unknown_up_card()
            return Action("db", 0, dealt, tuple(map(c.DealBoard, dealt)))
        case [player, "f" | "cc" | "pb" | "sm" as verb]:
            seat, kinds = _seat(player), _KINDS[verb]
            return Action(verb, seat, (), tuple(kind(seat, as_played=True) for kind in kinds))
        case [player, "cbr", amount]:
            seat = _seat(player)
            return Action("cbr", seat, (), (c.Bet(seat, _amount(amount), as_played=True),))
        case [player, "sm", "-"]:
            return Action("-", _seat(player))
        case [player, "sm", cards]:
            return Action("sm", _seat(player), _cards(cards))
    raise Unreadable(f"{text[:40]!r} is not an action of this variant")


_parse_cached = lru_cache(32_768)(_parse)


def unknown_up_card() -> Unreadable:
    return Unreadable("A card that is dealt face up must be known")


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
    if len(text) > 2 * c.MOST_CARDS:
        raise Unreadable(f"An action has at most {c.MOST_CARDS} cards")
    names = [text[at : at + 2] for at in range(0, len(text), 2)]
    try:
        return tuple([_CARDS[name.capitalize()] for name in names])
    except KeyError as error:
        raise Unreadable(f"{error} is not a card; write a rank and a suit, such as Kd") from None
