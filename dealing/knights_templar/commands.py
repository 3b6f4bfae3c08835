"""Defines the commands of Knights Templar."""

from typing import Annotated

import msgspec

from dealing.commands import Command, PlayerMove
from dealing.knights_templar.cards import Clan, ClanCard


class Layout(Command, frozen=True):
    """Turn up the one starting card."""

    cards: Annotated[tuple[ClanCard, ...], msgspec.Meta(min_length=1, max_length=1)]


class Play(PlayerMove, frozen=True):
    """Play one card, or a 10 and others of its clan. A 7 on top names a `clan`."""

    cards: Annotated[tuple[ClanCard, ...], msgspec.Meta(min_length=1, max_length=96)]
    clan: Clan | None = None


class Draw(PlayerMove, frozen=True):
    """Take one card, or all that are owed."""
