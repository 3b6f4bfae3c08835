"""What the floor can decide about a hand, as a game puts it to them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dealing.commands import Command
from dealing.phrases import Phrase
from dealing.refusals import Rule
from dealing.ui.taps import Ask

Topic = Literal[
    "dispute",
    "misdeal",
    "mucked_hand",
    "exposed_card",
    "out_of_sequence",
    "illegal_move",
    "score",
    "fouled_deck",
    "conduct",
    "chips",
    "service",
]
"""Why the floor is called."""


class Kind(NamedTuple):
    """What a ruling is called, what it is about, and the rule that it applies."""

    title: Phrase
    topic: Topic
    rule: Rule


class Option(NamedTuple):
    name: str
    label: Phrase
    topic: Topic
    rule: Rule
    command: Command | None
    """None lets play stand. In the fields that it `needs`, a command holds stand-ins."""
    facts: Sequence[Phrase] = ()
    seat: int | None = None
    needs: Sequence[str] = ()
    asks: Sequence[Ask] = ()
    reasons: Sequence[Phrase] = ()
    """The usual ones."""


class Move(NamedTuple):
    """Some of the hand's money, and where a ruling leaves it."""

    amount: int
    where: Phrase


class Preview(NamedTuple):
    live: Sequence[int]
    moves: Sequence[Move]
    next: Phrase
    scores: Sequence[Phrase] = ()
