"""Defines what a dealer can touch.

A tablet draws taps and sends their commands, knowing no rule.
"""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from dealing.fields import serialize_without
from dealing.phrases import Phrase

Place = Literal["pad", "grid", "card", "down_card", "seat", "hand"]

WHY_VOID = (Phrase("Two of the same card"), Phrase("A card that is not of this deck"))


class Choice(msgspec.Struct):
    """A choice is one answer to an `Ask`, with the fields that it sets in the command."""

    label: Phrase
    set: dict[str, Any]


class Ask(msgspec.Struct, omit_defaults=True):
    """An ask is a question whose answer goes into `field` of the tap's last command."""

    kind: Literal[
        "card",
        "cards",
        "amount",
        "points",
        "choice",
        "reason",
        "seats",
        "seat_cards",
        "seat_amounts",
    ]
    field: str
    title: Phrase
    choices: Sequence[Choice] = ()
    seats: Sequence[int] = ()
    min: int | None = None
    max: int | None = None
    step: int | None = None
    without: Phrase | None = None
    """This labels a button that answers with null."""
    if_uncounted: bool = False
    """The question is asked only for a seat whose chips are not counted."""


class Tap(msgspec.Struct, omit_defaults=True):
    """A tap is one thing that the dealer can touch, with the commands that it sends."""

    name: str
    place: Place
    """The tap is on the action pad, the card grid, a seat's card, or a seat's or the hand's menu.
    """
    label: Phrase
    commands: Sequence[dict[str, Any]]
    seat: int | None = None
    asks: Sequence[Ask] = ()
    consequence: Phrase | None = None
    """The tablet shows this before the tap is confirmed."""
    floor: bool = False
    down: Sequence[int] = ()
    """These seats' down cards are recorded along with the tap."""
    ends: bool = False
    """An offline tablet treats the hand as over after this tap."""
    illegal: bool = False
    """The rules will refuse this tap. It is offered because the player may have done it anyway."""
    discreet_label: Phrase | None = None
    """A discreet screen shows this in place of a label that gives a stack away."""
    then: "Screen | None" = None
    """This is the pad that would follow, so that a slow network does not delay the next action."""


class Screen(msgspec.Struct):
    """A screen is the prompt and the taps that a tablet shows at one moment."""

    prompt: Phrase
    to_act: int | None
    seen: Sequence[str]
    """The tablet grays out these cards."""
    taps: list[Tap]
    """The grid's taps come in the order of the deal, so that none waits for the server."""
    composes: bool = False
    """A move is made up of touched cards, and the tablet asks for their `Meaning`."""


class Meaning(msgspec.Struct):
    """A meaning lists the moves that the cards which the dealer has touched could make."""

    prompt: Phrase
    played: Sequence[str] = ()
    """These are the cards touched on the grid that still count."""
    taps: Sequence[Tap] = ()
    at_once: bool = False
    """There is only one possible tap, and the tablet sends it without another touch."""


def command_template(command: object, *needs: str) -> dict[str, Any]:
    """Return the command as JSON data, without the fields that the tablet must fill in."""
    return serialize_without(command, needs)


def ask_for_reason(*usual: Phrase) -> Ask:
    """Return a question whose reasons are shown translated and recorded in English."""
    choices = [Choice(reason, {"reason": reason.render()}) for reason in usual]
    return Ask("reason", "reason", Phrase("Why?"), choices)
