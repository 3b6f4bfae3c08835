"""Defines the state that the scored games share, and the checks that their moves share."""

from collections.abc import Collection, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from dealing.cards import Card
from dealing.commands import Command, PlayerMove
from dealing.fields import Cents
from dealing.frozen_dict import FrozenDict
from dealing.game import Entrant, Flag
from dealing.phrases import seats_named
from dealing.refusals import NO_SUCH_SEAT, Refusal
from dealing.scored import rule_book

DEALING, PLAYING = "dealing", "playing"


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    collection: Cents = 0


class Round(msgspec.Struct, kw_only=True):
    """A round is the state of one hand of a scored game. Handlers change it in place.

    Every field holds an immutable value, so that `copy` can be shallow.
    """

    rules: Rules
    seats: tuple[Entrant, ...]
    """The seats are in button order, so the dealer is last."""
    phase: str = DEALING
    to_act: int | None = None
    flags: tuple[Flag, ...] = ()
    plays: int = 0
    is_summary: bool = False
    summary_winner: int | None = None
    """This is the winner that a summary named."""
    recounts: FrozenDict[int, int | None] = FrozenDict()
    """These are the stacks that were recounted during the round, by seat."""
    adjusted: FrozenDict[int, int] = FrozenDict()
    """These are the points that the floor has given or taken, by seat."""
    abandoned: tuple[int, ...] = ()
    """These seats' players left during the round."""
    fouled: tuple[int, ...] = ()

    @property
    def order(self) -> list[int]:
        return [entrant.seat for entrant in self.seats]

    @property
    def live(self) -> list[int]:
        """Return the seats that are still in the round, in button order."""
        return [seat for seat in self.order if seat not in self.abandoned + self.fouled]

    @property
    def dealer(self) -> int:
        return self.seats[-1].seat

    @property
    def fees(self) -> dict[int, int]:
        return {entrant.seat: entrant.fee(self.rules.collection) for entrant in self.seats}

    def entrant(self, seat: int) -> Entrant:
        """Return the entrant at this seat, or refuse a seat that was not dealt in."""
        for entrant in self.seats:
            if entrant.seat == seat:
                return entrant
        raise NO_SUCH_SEAT(seat=seat, seats=seats_named(*sorted(self.order)))

    def copy(self) -> Self:
        return replace(self)

    def begin_play(self) -> None:
        """Give the first seat the turn, once the starting cards are laid out."""
        if self.phase != DEALING:
            raise rule_book.LAID_OUT()
        self.phase, self.to_act = PLAYING, self.live[0]

    def end(self, phase: str) -> None:
        self.phase, self.to_act = phase, None

    def check_live(self, seat: int) -> None:
        """Refuse a seat that was not dealt in, or is out of the round."""
        if self.entrant(seat).seat not in self.live:
            raise rule_book.IS_OUT(seat=seat)

    def check_turn(self, move: PlayerMove) -> None:
        """Refuse a move by a seat whose turn it is not, or flag it if it is to stand."""
        self.check_live(move.seat)
        if self.phase != PLAYING:
            raise rule_book.NOT_LAID_OUT()
        if move.seat != self.to_act:
            refusal = rule_book.NOT_YOUR_TURN(due=self.to_act, seat=move.seat)
            self.refuse_unless_as_played(move, refusal)

    def flag(self, command: Command, refusal: Refusal) -> None:
        self.flags += (Flag(command, refusal),)

    def refuse_unless_as_played(self, move: PlayerMove, refusal: Refusal) -> None:
        """Raise the refusal, or only flag it if the table played on or the floor lets it stand."""
        if not (move.as_played or move.override):
            raise refusal
        self.flag(move, refusal)

    def refuse_unless_overridden(self, command: Command, refusal: Refusal) -> None:
        """Raise the refusal, or only flag it if the floor lets the command stand."""
        if not command.override:
            raise refusal
        self.flag(command, refusal)


def check_cards(cards: Sequence[Card], deck: Collection[Card]) -> None:
    """Refuse a card that is not in the deck or is named twice."""
    for at, card in enumerate(cards):
        if card not in deck:
            raise rule_book.NOT_IN_DECK(card=card.in_words)
        if card in cards[:at]:
            raise rule_book.NAMED_TWICE(card=card.in_words)
