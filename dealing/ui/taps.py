"""What a dealer can touch next. A tablet draws these and sends their commands. It knows no rule."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from dealing.fields import serialize_without
from dealing.phrases import Phrase

Place = Literal["pad", "grid", "card", "down_card", "seat", "hand"]

WHY_VOID = (Phrase("Two of the same card"), Phrase("A card that is not of this deck"))


class Choice(msgspec.Struct):
    label: Phrase
    set: dict[str, Any]


class Ask(msgspec.Struct, omit_defaults=True):
    """A question whose answer goes into `field` of the tap's last command."""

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
    if_uncounted: bool = False
    """Asked only of a seat whose chips are not counted."""


class Tap(msgspec.Struct, omit_defaults=True):
    name: str
    place: Place
    """On the pad of actions, the grid of cards, a seat's card, or a seat's or the hand's list."""
    label: Phrase
    commands: Sequence[dict[str, Any]]
    seat: int | None = None
    asks: Sequence[Ask] = ()
    consequence: Phrase | None = None
    """Said before the tap is confirmed."""
    floor: bool = False
    down: Sequence[int] = ()
    """The seats whose down cards travel with it."""
    ends: bool = False
    """A tablet that is offline takes the hand to be over after it."""
    illegal: bool = False
    """The rules will refuse it. It is offered because the player may have done it all the same."""
    then: "Screen | None" = None
    """The pad that would follow, so that a slow network does not hold up the next action."""


class Screen(msgspec.Struct):
    prompt: Phrase
    to_act: int | None
    seen: Sequence[str]
    """The cards to grey out."""
    taps: list[Tap]
    """Those on the grid are in the order that they will be needed, so that none has to wait."""
    composes: bool = False
    """A move is made of touched cards, and the tablet asks for their `Meaning`."""


class Meaning(msgspec.Struct):
    prompt: Phrase
    played: Sequence[str] = ()
    """Those of the touched cards on the grid that still count."""
    taps: Sequence[Tap] = ()
    at_once: bool = False
    """It can be nothing but its one tap, which needs no further touch."""


def command_template(command: object, *needs: str) -> dict[str, Any]:
    return serialize_without(command, needs)


def ask_for_reason(*usual: Phrase) -> Ask:
    """Shown in the dealer's language, and recorded in English."""
    choices = [Choice(reason, {"reason": reason.render()}) for reason in usual]
    return Ask("reason", "reason", Phrase("Why?"), choices)
