"""Says in words what a tablet kept as JSON because the table had refused it.

The table has checked nothing of what was kept, so any field may be missing or of any type.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from dealing.cards import Card, cards_named
from dealing.fields import Unreadable, parse
from dealing.game import AnyGame
from dealing.phrases import Capitalized, Money, Phrase, comma_list, seats_named
from dealing.records.command_names import command_name
from tables.presenters.entries import name_of

_TABLE_COMMANDS = {
    "take_table": Phrase("Take the table"),
    "leave_table": Phrase("Leaves the table"),
    "start_hand": Phrase("the start of a hand"),
    "undo_tap": command_name("undo"),
    "mark_misdeal": command_name("misdeal"),
}
_AMOUNTS = ("to", "amount", "stack", "pot")


def describe_tap(tap: dict[str, Any], game: AnyGame) -> list[Phrase]:
    """Return a sentence for each command of one item of an `unapplied` entry."""
    return _describe_commands(tap.get("commands", [tap]), game)


def describe_note(text: str, game: AnyGame) -> list[Phrase]:
    """Return a sentence for each command in the note of a refused play that stood all the same."""
    try:
        return _describe_commands(json.loads(text.partition(": ")[2]), game)
    except (ValueError, RecursionError):  # the tablet cuts a long note short
        return _describe_commands(None, game)


def _describe_commands(commands: object, game: AnyGame) -> list[Phrase]:
    listed = commands if isinstance(commands, list) else [commands]
    return [_describe(one if isinstance(one, dict) else {}, game) for one in listed]


def _describe(command: dict[str, Any], game: AnyGame) -> Phrase:
    kind = str(command.get("type"))
    seat = command["seat"] if isinstance(command.get("seat"), int) else None
    of_the_table = name_of({"type": kind, "seat": seat or "?"})
    what: Phrase = Capitalized(of_the_table or _TABLE_COMMANDS.get(kind) or command_name(kind))
    facts: list[object] = [seats_named(seat)] if seat and not of_the_table else []
    if facts := [*facts, *_facts(command, game)]:
        what = Phrase("{what}: {then}", what=what, then=comma_list(facts))
    return Phrase("{words}.", words=what)


def _facts(command: dict[str, Any], game: AnyGame) -> Iterator[object]:
    if cards := _cards(command, game):
        yield cards_named(cards)
    if isinstance(winner := command.get("winner"), int):
        yield Phrase("won by seat {seat}", seat=winner)
    yield from (Money(command[key]) for key in _AMOUNTS if isinstance(command.get(key), int))


def _cards(command: dict[str, Any], game: AnyGame) -> list[Card]:
    card, cards = command.get("card"), command.get("cards")
    for kind in game.commands:
        if kind.__struct_config__.tag == command.get("type"):
            # Only the game's own type of card knows the names of its pack.
            with suppress(Unreadable):
                parsed = parse(command, kind)
                card, cards = getattr(parsed, "card", None), getattr(parsed, "cards", None)
    named = [card, *(cards if isinstance(cards, list | tuple) else ())]
    return [
        cast(Card, one) if hasattr(one, "in_words") else Card(one)
        for one in named
        if isinstance(one, str)
    ]
