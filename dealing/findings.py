"""Defines what an audit's checks are given, and what they report."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from dealing.phrases import Phrase, Words, in_english

Result = Literal["pass", "fail", "not_verifiable", "not_applicable"]
Json = dict[str, Any]

Entered = Sequence[tuple[int, Json]]
"""These are commands, each with the number of its entry."""

_AFTER_THE_END = ("flashed", "demand_show", "adjust_score", "read_showdown")


class Finding(NamedTuple):
    """A finding is the outcome of one check."""

    result: Result
    detail: Words
    """The text names no card, because a retraction can make down cards secret again."""
    evidence: Sequence[int] = ()
    """These are the numbers of the entries that support the finding."""


class Fault(NamedTuple):
    """A fault is something that a check found wrong at one entry."""

    entry: int
    sentence: Words


class Violation(NamedTuple):
    """A violation is a recorded command that replay flags or refuses."""

    entry: int
    type: str
    code: str
    rule: str
    sentence: str

    @property
    def fault(self) -> Fault:
        return Fault(self.entry, self.sentence)


class Case(NamedTuple):
    """A case is an ended hand as it was stored: plain JSON that no engine has parsed."""

    setup: Json
    """This is the hand's record, without its commands."""
    entered: Entered
    """These are all of the hand's commands, with those that were taken back."""
    standing: Entered
    """These commands were not taken back."""
    result: Json
    """This is the recorded result, with the `adjusted` key if the floor moved money."""
    broken: Sequence[Violation]
    """These are the commands that replay flags or refuses."""
    rulings: Collection[int] = ()
    """These are the entries of the commands that the floor made as rulings."""
    bought: Mapping[int, int] = {}
    """By a recount's entry, these are the chips bought during the hand that it included."""
    cards_tried: Sequence[int] = ()
    """These entries record a request that was compared with hidden cards, and then failed."""

    def entries(self, *types: str) -> list[int]:
        """Return the entry numbers of the standing commands that have one of these types."""
        return [entry for entry, command in self.standing if command["type"] in types]


class Examination(Protocol):
    """Holds a game's checks of one case.

    Each name in `checks` is a method returning a `Finding`.
    """

    checks: ClassVar[Sequence[str]]

    def __init__(self, case: Case) -> None: ...

    @classmethod
    def outlasts_retraction(cls, setup: Json, earlier: Entered, command: Json) -> bool:
        """Return whether a command from after the end still stands if it follows `earlier`."""

    def suspect_corrections(self) -> Iterable[Fault]:
        """Return a fault for each undo, retraction or correction from which somebody could gain."""


def in_button_order(setup: Json) -> list[Json]:
    return sorted(setup["seats"], key=lambda one: (one["seat"] <= setup["button"], one["seat"]))


def standing(
    setup: Json, commands: Entered, outlasts_retraction: Callable[[Json, Entered, Json], bool]
) -> list[tuple[int, Json]]:
    """Return the commands that remain after undo and retraction, without using the engine."""
    left: list[tuple[int, Json]] = []
    for entry, command in commands:
        if command["type"] == "undo":
            del left[-command.get("count", 1) :]
        elif command["type"] == "retract":
            end = max(at for at, (_, one) in enumerate(left) if one["type"] not in _AFTER_THE_END)
            left, later = left[:end], left[end + 1 :]
            for one in later:
                if outlasts_retraction(setup, left, one[1]):
                    left.append(one)
        elif command["type"] == "cancel_start":
            left = [(entry, command)]
        else:
            left.append((entry, command))
    return left


def summary_winners(result: Json) -> list[int]:
    """Return the seats that a result's summary names as winners, in ascending order."""
    summary = result.get("summary", {})
    return sorted(filter(None, [summary.get("winner"), *summary.get("split", ())]))


def winners_and_pot(result: Json) -> tuple[list[int], int | None]:
    """Return the seats that won a hand, in ascending order, and its pot if it has a known one.

    Give it `HandRunner.result_now()`, since an adjusted score can change a game's winner.
    """
    if result.get("phase") != "complete":
        return [], None
    won_the_game = [result["winner"]] if result.get("winner") else []
    if "summary" in result:
        return summary_winners(result) or won_the_game, result["summary"]["pot"]
    pots = result.get("pots", ())
    paid = {seat: amount for pot in pots for seat, amount in pot["won"].items()}
    if result.get("held"):
        adjusted = result.get("adjusted", {})
        paid = adjusted if adjusted.get("held") else {}
    elif any(flag["code"] == "paid_differs" for flag in result.get("flags", ())):
        paid = result["net"]  # the pots list whom the cards favored, not who was paid
    seats = sorted(int(seat) for seat, amount in paid.items() if seat.isdigit() and amount > 0)
    return seats or won_the_game, sum(pot["amount"] for pot in pots) or None


def finding_from(faults: Iterable[Fault], passed: Words, evidence: Sequence[int] = ()) -> Finding:
    """Return a failure that reports the first fault at each entry, or a pass if there is none."""
    found = dict(reversed(list(faults)))
    if not found:
        return Finding("pass", passed, evidence)
    labels = {entry: Phrase("Entry {entry}", entry=entry) for entry in sorted(found)}
    detail = in_english(
        *(in_english(Phrase("{words}:", words=labels[entry]), found[entry]) for entry in labels)
    )
    return Finding("fail", detail, sorted(found))
