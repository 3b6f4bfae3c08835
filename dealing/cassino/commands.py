"""Defines the commands of Cassino."""

from typing import Annotated

import msgspec

from dealing.cards import Card
from dealing.commands import Command, PlayerMove

TableCards = Annotated[tuple[Card, ...], msgspec.Meta(max_length=104)]


class Layout(Command, frozen=True):
    """Lay out the four table cards."""

    cards: Annotated[tuple[Card, ...], msgspec.Meta(min_length=4, max_length=4)]


class Capture(PlayerMove, frozen=True):
    """Take `cards` from the table with `card`."""

    card: Card
    cards: TableCards


class Build(PlayerMove, frozen=True):
    """Lay `card` on `cards`, to make one build of `value`."""

    card: Card
    cards: TableCards
    value: Annotated[int, msgspec.Meta(ge=-1000, le=1000)]


class Merge(PlayerMove, frozen=True):
    """Before playing a card, move single builds together."""

    cards: TableCards


class Trail(PlayerMove, frozen=True):
    """Lay `card` on the table."""

    card: Card
