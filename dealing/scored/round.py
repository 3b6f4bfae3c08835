"""What a round of any game of score knows, and the checks that each of its moves meets."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from dealing.cards import Card
from dealing.commands import Command, PlayerMove
from dealing.fields import Cents
from dealing.game import Entrant, Flag
from dealing.phrases import seats_named
from dealing.refusals import NO_SUCH_SEAT, Refusal
from dealing.scored import rule_book

DEALING, PLAYING = "dealing", "playing"


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    collection: Cents = 0


class Round(msgspec.Struct, frozen=True, kw_only=True):
    rules: Rules
    seats: Sequence[Entrant]
    """In button order, so the dealer is last."""
    phase: str = DEALING
    to_act: int | None = None
    flags: tuple[Flag, ...] = ()
    plays: int = 0
    is_summary: bool = False
    said_to_win: int | None = None
    """By a summary."""
    recounts: Mapping[int, int | None] = {}
    adjusted: Mapping[int, int] = {}
    """The points that the floor has given or taken."""

    @property
    def order(self) -> list[int]:
        return [entrant.seat for entrant in self.seats]

    @property
    def dealer(self) -> int:
        return self.seats[-1].seat

    @property
    def fees(self) -> dict[int, int]:
        return {entrant.seat: entrant.fee(self.rules.collection) for entrant in self.seats}

    def entrant(self, seat: int) -> Entrant:
        for entrant in self.seats:
            if entrant.seat == seat:
                return entrant
        raise NO_SUCH_SEAT(seat=seat, seats=seats_named(*sorted(self.order)))

    def laid_out(self) -> Self:
        if self.phase != DEALING:
            raise rule_book.LAID_OUT()
        return replace(self, phase=PLAYING, to_act=self.seats[0].seat)

    def in_turn(self, move: PlayerMove) -> Self:
        self.entrant(move.seat)
        if self.phase != PLAYING:
            raise rule_book.NOT_LAID_OUT()
        if move.seat == self.to_act:
            return self
        return self.unless_as_played(move, rule_book.NOT_YOUR_TURN(due=self.to_act, seat=move.seat))

    def flagged(self, command: Command, refusal: Refusal) -> Self:
        return replace(self, flags=(*self.flags, Flag(command, refusal)))

    def unless_as_played(self, move: PlayerMove, refusal: Refusal) -> Self:
        """Refuse, unless the table has already played on."""
        if move.as_played:
            return self.flagged(move, refusal)
        return self.unless_overridden(move, refusal)

    def unless_overridden(self, command: Command, refusal: Refusal) -> Self:
        """Refuse, unless the floor lets it stand."""
        if not command.override:
            raise refusal
        return self.flagged(command, refusal)


def check_cards(cards: Sequence[Card], deck: Collection[Card]) -> None:
    for at, card in enumerate(cards):
        if card not in deck:
            raise rule_book.NOT_IN_DECK(card=card.in_words)
        if card in cards[:at]:
            raise rule_book.NAMED_TWICE(card=card.in_words)
