"""Defines the options that a game offers the floor, and their previews."""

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
    "stray_card",
    "wrong_button",
    "burn_error",
    "unclear_bet",
    "player_left",
    "illegal_move",
    "score",
    "fouled_deck",
    "conduct",
    "chips",
    "service",
    "food",
    "seat_open",
    "security",
    "jackpot",
    "board_error",
    "out_of_turn",
]
"""A topic is a reason for calling the floor."""


class Kind(NamedTuple):
    """A kind gives a ruling's title, its topic, and the rule that it applies."""

    title: Phrase
    topic: Topic
    rule: Rule


class Option(NamedTuple):
    """An option is one ruling that the floor can choose."""

    name: str
    label: Phrase
    topic: Topic
    rule: Rule
    command: Command | None
    """None lets play stand. The fields that the option `needs` hold placeholders."""
    facts: Sequence[Phrase] = ()
    seat: int | None = None
    needs: Sequence[str] = ()
    asks: Sequence[Ask] = ()
    reasons: Sequence[Phrase] = ()
    """These are the usual reasons for the ruling, which the floor can pick from."""
    is_due: bool = False
    """The record shows that this ruling is needed, whatever reason the call gives."""
    is_likely: bool = False
    """Among the rulings on its topic, this one is the usual answer."""
    replaces_latest: bool = False
    """The hand's latest command is taken back before this one is applied."""


class Move(NamedTuple):
    """A move is some of the hand's money, and where a ruling leaves it."""

    amount: int
    where: Phrase


class Preview(NamedTuple):
    """A preview shows the live seats, the money and the next prompt after a ruling."""

    live: Sequence[int]
    moves: Sequence[Move]
    next: Phrase
    scores: Sequence[Phrase] = ()
    """These lines say what changes for a seat: its score, or the chips that it must put in."""
