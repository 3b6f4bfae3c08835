"""Implements the part of the `Game` interface that is the same for every scored game."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from dealing.commands import Abandoned, AdjustScore, Command, Foul, Misdeal, SetStack, Summary, Void
from dealing.fields import by_seat
from dealing.game import (
    COMPLETE,
    ENDED,
    MISDEAL,
    VOID,
    Entrant,
    Exhibit,
    Game,
    Offer,
    PotFee,
    Standings,
    collection_keys,
)
from dealing.phrases import Phrase
from dealing.refusals import HAND_OVER, Refusal
from dealing.scored import rule_book, rulings
from dealing.scored.guide import GUIDE
from dealing.scored.round import Round, Rules
from dealing.ui.ruling_options import Option, Preview
from dealing.ui.taps import Screen, Tap

RulesT = TypeVar("RulesT", bound=Rules)
RoundT = TypeVar("RoundT", bound=Round)
Moves = Mapping[type[Command], Callable[[Any, Any], None]]

IRREGULARITIES = (Misdeal, AdjustScore, Foul, Abandoned)
_CALLED_OFF = {MISDEAL: Phrase("Misdeal: nobody scores"), VOID: Phrase("Void: nobody scores")}


class ScoredGame(Game[RulesT, RoundT]):
    """A scored game has no betting. A subclass supplies its moves and its scoring."""

    keeps_score = True
    button_deals = True
    topics = (
        "dispute",
        "illegal_move",
        "score",
        "misdeal",
        "player_left",
        "fouled_deck",
        "conduct",
        "service",
    )
    guide = GUIDE
    moves: ClassVar[Moves]
    """This maps each of the game's own commands to its handler."""

    ruling_kind = staticmethod(rulings.ruling_kind)
    situation = staticmethod(rulings.situation)

    def start(self, rules: RulesT, seats: Sequence[Entrant], pot_fee: PotFee | None) -> RoundT:
        return self.new_round(rules, seats)

    @abstractmethod
    def new_round(self, rules: RulesT, seats: Sequence[Entrant], /) -> RoundT:
        """Return the state of a new round. `seats` come in button order."""

    @abstractmethod
    def points(self, round: RoundT, /) -> Mapping[int, int]:
        """Return what each seat has scored in this round."""

    @abstractmethod
    def result_keys(self, round: RoundT, /) -> dict[str, Any]:
        """Return the game's own result keys."""

    @abstractmethod
    def prompt(self, round: RoundT, /) -> Phrase:
        """Return the dealer's prompt for a round that is neither void nor a misdeal."""

    @abstractmethod
    def view_keys(self, round: RoundT, /) -> dict[str, Any]:
        """Return the game's own part of the view, with `seats` in order of their numbers."""

    @abstractmethod
    def next_moves(self, round: RoundT, /) -> Iterable[Offer]:
        """Return the candidates for the next move. `offers` drops any that would be refused."""

    @abstractmethod
    def narrate_move(self, before: RoundT, command: Command, after: RoundT, /) -> Phrase:
        """Return a sentence that says what one of `moves` did."""

    @abstractmethod
    def seen(self, round: RoundT, /) -> Iterable[str]:
        """Return the cards that cannot be played."""

    @abstractmethod
    def play_on_without(self, round: RoundT, seat: int, /) -> None:
        """Pass the turn on or end the round, now that this seat is no longer live."""

    def pad(self, round: RoundT, /) -> Iterable[Tap]:
        """Return the taps of the moves that need no card."""
        return ()

    def chip(self, rules: RulesT) -> int:
        return 1

    def collection(self, rules: RulesT) -> int:
        return rules.collection

    def scores(self, round: RoundT) -> dict[int, int]:
        """Return each seat's total score, with this round's points and adjustments."""
        points = self.points(round)
        return {
            one.seat: max(0, one.score + round.adjusted.get(one.seat, 0) + points.get(one.seat, 0))
            for one in sorted(round.seats, key=lambda one: one.seat)
        }

    def standings(self, round: RoundT, /) -> Standings:
        return Standings(self.scores(round))

    def apply(self, round: RoundT, command: Command, /) -> None:
        if round.phase in ENDED and not isinstance(command, AdjustScore):
            raise HAND_OVER()
        match command:
            case AdjustScore():
                self._adjust_score(round, command)
            case Void():
                round.end(VOID)
            case Misdeal():
                if round.plays:
                    round.refuse_unless_overridden(command, rule_book.TOO_LATE())
                round.end(MISDEAL)
            case Foul() | Abandoned():
                self._take_out(round, command)
            case Summary(winner=winner):
                round.summary_winner = winner and round.entrant(winner).seat
                round.is_summary = True
                for seat in command.split:
                    round.entrant(seat)
                round.end(COMPLETE)
            case SetStack(seat=seat, stack=stack):
                round.recounts = round.recounts.with_item(round.entrant(seat).seat, stack)
            case _:
                self.moves[type(command)](round, command)

    def offers(self, round: RoundT, /) -> list[Offer]:
        moves = () if round.phase in ENDED else self.next_moves(round)
        scores = (Offer(AdjustScore(seat, 1), ("points",)) for seat in sorted(round.order))
        leaving = (Offer(kind(seat)) for seat in sorted(round.order) for kind in (Abandoned, Foul))
        candidates = (*moves, Offer(Misdeal()), *scores, *leaving)
        return [offer for offer in candidates if self._accepts(round, offer.command)]

    def _accepts(self, round: RoundT, command: Command) -> bool:
        try:
            self.state_after(round, command)
        except Refusal:
            return False
        return True

    def result(self, round: RoundT, /) -> dict[str, Any]:
        keys = self.result_keys(round) | {"scores": by_seat(self.scores(round))}
        fees = round.fees
        is_refunded = round.phase in _CALLED_OFF
        if round.phase in ENDED:
            keys["net"] = by_seat({seat: 0 if is_refunded else -fee for seat, fee in fees.items()})
            keys |= collection_keys(round.seats, round.rules.collection, round.phase)
        stacks = {one.seat: one.stack and one.stack - fees[one.seat] for one in round.seats}
        stacks |= round.recounts
        for seat, stack in stacks.items():
            if round.is_summary:
                stacks[seat] = None
            elif is_refunded and stack is not None:
                stacks[seat] = stack + fees[seat]
        keys["stacks"] = by_seat(stacks)
        return keys

    def staked(self, round: RoundT, /) -> Mapping[int, int]:
        return round.fees

    def view(self, round: RoundT, /) -> dict[str, Any]:
        view_keys, scores = self.view_keys(round), self.scores(round)
        seats = [
            {**seat, "score": scores[seat["seat"]], "live": seat["seat"] in round.live}
            for seat in view_keys["seats"]
        ]
        return {**view_keys, "seats": seats, "prompt": self._prompt(round)}

    def conceal(self, before: RoundT, command: Command, now: RoundT, /, *, undone: bool) -> Command:
        return command  # the cards in players' hands are never recorded

    def expand(self, round: RoundT, command: Command, /) -> list[Command]:
        return [command]

    def unlogged_taps(self, rules: RulesT, /) -> list[Tap]:
        return [rulings.MISDEAL_TAP]

    def narrate(self, before: RoundT, command: Command, after: RoundT, /) -> Phrase:
        if isinstance(command, AdjustScore):
            return Phrase(
                "Seat {seat}'s score is adjusted from {was} to {score}.",
                seat=command.seat,
                was=self.scores(before)[command.seat],
                score=self.scores(after)[command.seat],
            )
        if isinstance(command, Misdeal):
            return Phrase("Misdeal: nobody scores, and the collection goes back.")
        if isinstance(command, Abandoned):
            return Phrase(
                "Seat {seat} leaves the table, and is out of the round.", seat=command.seat
            )
        if isinstance(command, Foul):
            return Phrase("Seat {seat}'s hand is fouled.", seat=command.seat)
        return self.narrate_move(before, command, after)

    def screen(self, round: RoundT, /) -> Screen:
        taps = [*self.pad(round), *rulings.taps(round)]
        is_running = round.phase not in ENDED
        return Screen(self._prompt(round), round.to_act, [*self.seen(round)], taps, is_running)

    def rulings(self, round: RoundT, held: int, /) -> Iterable[Option]:
        return rulings.options(round, self.scores(round))

    def preview(self, before: RoundT, after: RoundT, /) -> Preview:
        return rulings.preview(after, self.scores(before), self.scores(after), self._prompt(after))

    def scoreboard(self, round: RoundT, title: Phrase) -> Exhibit:
        points = self.points(round)
        rows = [
            (s, round.entrant(s).score, points.get(s, 0), round.adjusted.get(s, 0), score)
            for s, score in self.scores(round).items()
        ]
        columns = (Phrase("Seat"), Phrase("Before"), Phrase("Scored"), Phrase("Adjusted"))
        note = Phrase("{words}.", words=self._prompt(round)) if round.phase in ENDED else None
        return Exhibit(title, (*columns, Phrase("Now")), rows, note)

    def _prompt(self, round: RoundT) -> Phrase:
        return _CALLED_OFF.get(round.phase) or self.prompt(round)

    def _take_out(self, round: RoundT, command: Foul | Abandoned) -> None:
        seat, was_live = command.seat, command.seat in round.live
        if isinstance(command, Abandoned):
            round.check_live(seat)
            round.abandoned += (seat,)
        else:
            # The floor may come to rule on a player whose leaving the dealer has recorded.
            has_only_left = seat in round.abandoned and seat not in round.fouled
            if not has_only_left:
                round.check_live(seat)
            round.fouled += (seat,)
        if was_live:
            self.play_on_without(round, seat)

    def _adjust_score(self, round: RoundT, command: AdjustScore) -> None:
        seat = round.entrant(command.seat).seat
        if (score := self.scores(round)[seat]) + command.points < 0:
            raise rule_book.BELOW_ZERO(seat=seat, score=score)
        points = round.adjusted.get(seat, 0) + command.points
        round.adjusted = round.adjusted.with_item(seat, points)
