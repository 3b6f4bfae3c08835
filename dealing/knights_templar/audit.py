"""Counts a game a second time from its stored commands, sharing no code with the engine."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from dealing.findings import Case, Finding, Json, finding_from
from dealing.phrases import Phrase
from dealing.scored.audit import SecondCount


class Examination(SecondCount):
    """Holds the audit's checks of a game of Knights Templar."""

    checks: ClassVar[Sequence[str]] = ("deck", "turns", "moves", "winner", "irregularities")
    check_of: ClassVar = {"not_enough_cards": "deck"}
    plays = ("play", "draw")

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        numbers = [n for n in range(1, 13) if self.rules["pack"] == 48 or n not in (8, 9)]
        self.pack = {f"{number}{clan}" for number in numbers for clan in "oceb"}
        self.held = Counter(dict.fromkeys(self.order, 4))
        self.pile: list[str] = []
        self.clan = ""
        self.owed = 0
        self.due = self.order[0]
        self.reshuffled: set[str] = set()
        self.drawn_since = Counter[int]()
        """This counts how many of the reshuffled cards each seat could be holding."""

    def deck(self) -> Finding:
        sentence = Phrase("Each card played is of this pack, and its player could have held it.")
        return self.judge("deck", sentence, "layout", "play")

    def moves(self) -> Finding:
        return self.judge(
            "moves", Phrase("Every card matched, and every debt was met."), *self.plays
        )

    def winner(self) -> Finding:
        self.count()
        winner = self.result.get("summary", {}).get("winner")
        if self.was_played_out:
            is_alone = len(self.live) == 1
            winner = next((seat for seat in self.live if is_alone or not self.held[seat]), None)
        scores = {s: self.scores[s] + (1 if s == winner else 0) for s in self.order}
        faults = [
            *self.differs("counts", self.held),
            *self.differs("winner", winner),
            *self.differs("scores", scores),
        ]
        sentence = Phrase(
            "Counted again, the cards in hand, the winner and the tally are as recorded."
        )
        return finding_from(faults, sentence, [self.ending])

    def follow(self, entry: int, command: Json) -> None:
        kind = command["type"]
        if kind == "layout":
            self._lay(entry, command["cards"][0])
        if kind not in self.plays:
            return
        seat, due = command["seat"], self.due
        if seat != due:
            self.fault("turns", entry, Phrase("It was seat {due}'s turn.", due=due))
        owed = self.owed
        if seat == due:
            self._pass_the_turn()
            self.owed = 0
        if kind == "draw":
            self._draw(seat, owed if owed and seat == due else 1)
        else:
            self._play(entry, command, owed)

    def follow_exit(self, seat: int) -> None:
        if seat == self.due:
            self._pass_the_turn()
            self.owed = 0

    def _pass_the_turn(self) -> None:
        self.due = min(self.live, key=lambda seat: (seat <= self.due, seat))

    def _play(self, entry: int, command: Json, owed: int) -> None:
        seat, (first, *rest) = command["seat"], command["cards"]
        fits = first[:-1] == self.pile[-1][:-1] or first[-1] == self.clan
        if not (first[:-1] == "2" if owed else fits):
            self.fault("moves", entry, Phrase("The card does not answer the pile."))
        if any(first != f"10{card[-1]}" for card in rest):
            self.fault("moves", entry, Phrase("These cards cannot be played together."))
        for card in (first, *rest):
            self._lay(entry, card)
            self.held[seat] -= 1
            if card in self.reshuffled:
                if self.drawn_since[seat] < 1:
                    sentence = Phrase(
                        "That card went back into the stock, and seat {seat} had not drawn it.",
                        seat=seat,
                    )
                    self.fault("deck", entry, sentence)
                self.drawn_since[seat] -= 1
        number = self.pile[-1][:-1]
        if number == "1":
            self._pass_the_turn()
        elif number == "2":
            self.owed = owed + 2
        elif number == "7":
            self.clan = command.get("clan") or self.clan

    def _lay(self, entry: int, card: str) -> None:
        if card in self.pile or card not in self.pack:
            self.fault("deck", entry, Phrase("That card is in the pile, or is not of this pack."))
        self.pile.append(card)
        self.clan = card[-1]

    def _draw(self, seat: int, count: int) -> None:
        for _ in range(count):
            if not self._stock():
                self.reshuffled.update(self.pile[:-1])
                del self.pile[:-1]
            if self._stock():
                self.held[seat] += 1
                if self.reshuffled:
                    self.drawn_since[seat] += 1

    def _stock(self) -> int:
        return len(self.pack) - len(self.pile) - self.held.total()
