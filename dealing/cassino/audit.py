"""Counts a round a second time from its stored commands, sharing no code with the engine."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from dealing.findings import Case, Finding, Json, finding_from
from dealing.phrases import Phrase, comma_list
from dealing.scored.audit import SecondCount

_RANKS = "A23456789TJQK"
_WORTH = {"Ac": 1, "Ad": 1, "Ah": 1, "As": 1, "Td": 2, "2s": 1}


class Examination(SecondCount):
    """Holds the audit's checks of a round of Cassino."""

    checks: ClassVar[Sequence[str]] = (
        "deck",
        "turns",
        "moves",
        "builds",
        "points",
        "irregularities",
    )
    check_of: ClassVar = {"build_without_card": "builds", "no_card_left_to_capture": "builds"}
    plays = ("capture", "build", "merge", "trail")

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.seen: list[str] = []
        self.lying: list[str] = []
        self.built: dict[str, int] = {}
        """One card of each build maps to the build's value, and its other cards map to 0."""
        self.taken: dict[int, list[str]] = {seat: [] for seat in self.order}
        self.played = Counter[int]()
        self.sweeps = Counter[int]()
        self.last_captor = 0
        self.owing: list[tuple[int, int, int]] = []
        """This holds the entry, seat and value of each build whose card has not been seen."""

    def deck(self) -> Finding:
        self.count()
        sentence = Phrase(
            "The {count} cards seen are distinct, and of this deck.", count=len(self.seen)
        )
        return self.judge("deck", sentence, "layout", *self.plays)

    def moves(self) -> Finding:
        sentence = Phrase("Every capture and build added up, and nobody trailed who may not.")
        return self.judge("moves", sentence, *self.plays)

    def builds(self) -> Finding:
        if not self.case.entries("build", "merge"):
            return Finding("not_applicable", Phrase("Nobody built."))
        finding = self.judge(
            "builds", Phrase("Each builder held the card to take it."), "build", "merge"
        )
        if finding.result == "pass" and self.owing:
            sentence = Phrase("The round ended before a builder's card was played.")
            return Finding("not_verifiable", sentence, [entry for entry, _, _ in self.owing])
        return finding

    def points(self) -> Finding:
        self.count()
        points = self._points() if self.was_played_out else Counter[int]()
        scores = {seat: self.scores[seat] + points[seat] for seat in self.order}
        is_won = self.result["phase"] == "complete" and max(scores.values()) >= self.rules["target"]
        faults = [
            *self.differs("points", points),
            *self.differs("scores", scores),
            *self.differs("winner", _sole_leader(scores) if is_won else None),
        ]
        listing = comma_list(
            [
                Phrase("{count} for seat {seat}", count=points[seat], seat=seat)
                for seat in sorted(self.order)
            ]
        )
        return finding_from(
            faults,
            Phrase("Counted again, the points are as recorded: {listing}.", listing=listing),
            [self.ending],
        )

    def follow(self, entry: int, command: Json) -> None:
        kind, cards = command["type"], list(command.get("cards", ()))
        if kind == "layout":
            self._lay(entry, *cards)
        if kind not in self.plays:
            return
        seat = command["seat"]
        if seat != (due := min(self.live, key=lambda one: self.played[one])):
            self.fault("turns", entry, Phrase("It was seat {due}'s turn.", due=due))
        if not set(cards) <= set(self.lying):
            self.fault("moves", entry, Phrase("It names a card that was not on the table."))
        if kind != "merge":
            self._lay(entry, card := command["card"])
            self.played[seat] += 1
            self.owing = [one for one in self.owing if one[1:] != (seat, self._value(card))]
        if kind == "capture":
            self._capture(entry, seat, command["card"], cards)
        elif kind == "build":
            self._build(entry, seat, [*cards, command["card"]], command["value"])
        elif kind == "merge":
            self._build(entry, seat, cards, sum(map(self._value, cards)))
        if kind != "merge" and self.played[seat] % 4 == 0:
            for built, _, value in (one for one in self.owing if one[1] == seat):
                self.fault(
                    "builds",
                    built,
                    Phrase("Seat {seat} built {value} without that card.", seat=seat, value=value),
                )
            self.owing = [one for one in self.owing if one[1] != seat]

    def follow_exit(self, seat: int) -> None:
        self.owing = [one for one in self.owing if one[1] != seat]

    def _lay(self, entry: int, *cards: str) -> None:
        for card in cards:
            if card in self.seen or card[:-1] not in [*_RANKS] or card[-1] not in "cdhs":
                self.fault(
                    "deck", entry, Phrase("That card was seen before, or is not of this deck.")
                )
            self.seen.append(card)
            self.lying.append(card)

    def _value(self, card: str) -> int:
        return self.built.get(card, _RANKS.find(card[0]) + 1)

    def _capture(self, entry: int, seat: int, card: str, cards: list[str]) -> None:
        value = self._value(card)
        if value > 10 and [one[0] for one in cards] != [card[0]]:
            self.fault("moves", entry, Phrase("A face card took other than one of its rank."))
        elif value <= 10:
            self._check_sum(entry, cards, value)
        self.lying = [one for one in self.lying if one not in (card, *cards)]
        self.taken[seat] += [card, *cards]
        if not self.lying:
            self.sweeps[seat] += 1
        self.last_captor = seat

    def _build(self, entry: int, seat: int, cards: list[str], value: int) -> None:
        self._check_sum(entry, cards, value)
        self.built |= dict.fromkeys(cards, 0) | {cards[0]: value}
        self.owing.append((entry, seat, value))

    def _check_sum(self, entry: int, cards: list[str], value: int) -> None:
        values = [self._value(card) for card in cards]
        if not values or max(values) > value or sum(values) % value:
            self.fault(
                "moves", entry, Phrase("The cards do not add up to groups of {value}.", value=value)
            )

    def _points(self) -> Counter[int]:
        taken = {
            seat: cards + self.lying if seat == self.last_captor else cards
            for seat, cards in self.taken.items()
        }
        points = Counter[int]()
        for seat, cards in taken.items():
            points[seat] = sum(_WORTH.get(card, 0) for card in cards)
            points[seat] += self.sweeps[seat] * self.rules["sweep_points"]
        spades = {seat: sum(card[1] == "s" for card in cards) for seat, cards in taken.items()}
        points[_sole_leader({seat: len(cards) for seat, cards in taken.items()}) or 0] += 3
        points[_sole_leader(spades) or 0] += 1
        return Counter({seat: points[seat] for seat in self.live})


def _sole_leader(counts: Mapping[int, int]) -> int | None:
    (first, most), (_, second) = Counter(counts).most_common(2)
    return first if most > second else None
