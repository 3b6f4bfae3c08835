"""Recognizes the entries in which a tablet keeps a play that the table refused.

There are two: `unapplied`, and the note that a dealer makes when the table has played on. No game
has checked their cards, so any of them may be a down card.
"""

import re
from typing import Any

from msgspec.structs import replace

from dealing.cards import UNSEEN
from dealing.commands import Command
from dealing.fields import Text
from tables.commands import Note, Unapplied

# Tablets of every release write this text, followed by the refused commands as JSON.
_PLAYED_ON = re.compile(r"Refused \(\w+\), and played on")
_QUOTED_CARD = re.compile(r'"(?:Jk|[2-9TJQKA][cdhs]|1?\d[oceb])"')


def was_played_on(body: dict[str, Any]) -> bool:
    """Return whether an entry notes a refused play that stood at the table all the same."""
    return body.get("type") == "note" and bool(_PLAYED_ON.match(body["text"]))


def note_without_cards(text: str) -> str:
    return _QUOTED_CARD.sub(f'"{UNSEEN}"', text) if _PLAYED_ON.match(text) else text


def without_cards(command: Command) -> Command:
    """Return a command that keeps a refused play with its cards as `??`, or any other as it is."""
    if isinstance(command, Note):
        return replace(command, text=Text(note_without_cards(command.text)))
    if isinstance(command, Unapplied):
        return replace(command, entries=_hide_cards(command.entries))
    return command


def _hide_cards(value: Any, *, is_card: bool = False) -> Any:
    if isinstance(value, list):
        return [_hide_cards(item, is_card=is_card) for item in value]
    if isinstance(value, dict):
        return {
            key: _hide_cards(item, is_card=is_card or key in ("card", "cards"))
            for key, item in value.items()
        }
    if isinstance(value, str):
        return str(UNSEEN) if is_card else note_without_cards(value)
    return value
