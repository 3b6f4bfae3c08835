"""Defines how a variant adds a command of its own to those that all variants share."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from dealing.commands import Command
from dealing.game import Offer
from dealing.phrases import Phrase
from dealing.poker.engine.hand import Hand
from dealing.ui.ruling_options import Kind
from dealing.ui.taps import Tap


class OwnCommand(Command, frozen=True):
    """A command that only one variant has answers for itself wherever the engine meets it."""

    kind: ClassVar[Kind | None] = None
    """If the command records an irregularity, this titles a ruling that is made with it."""
    offline_taps: ClassVar[Sequence[Tap]] = ()

    @classmethod
    def offers(cls, hand: Hand) -> Iterable[Offer]:
        """Return the commands of this type that a running hand would accept."""
        raise NotImplementedError

    @classmethod
    def late_offers(cls, hand: Hand) -> Iterable[Offer]:
        """Return the commands of this type that the floor might let stand with `override`."""
        return ()

    @classmethod
    def question(cls, hand: Hand) -> Phrase | None:
        """Return what the dealer must ask the seat that is due an up card, if anything."""
        return None

    def apply(self, hand: Hand) -> None:
        """Change the hand, or raise `Refusal`."""
        raise NotImplementedError

    def narrate(self, before: Hand, after: Hand) -> Phrase:
        raise NotImplementedError

    def taps(self, hand: Hand, offer: Offer) -> Iterable[Tap]:
        """Return the tablet's taps for the offer of this command."""
        raise NotImplementedError

    def facts(self, hand: Hand) -> Iterable[Phrase]:
        """Return what the floor should know before ruling with this command."""
        return ()

    def follows_down_cards(self, hand: Hand) -> bool:
        """Return whether the down cards that are due must be recorded before this command."""
        return False

    def without_cards(self) -> Self:
        """Return the command with no card named, for when it has been undone."""
        raise NotImplementedError
