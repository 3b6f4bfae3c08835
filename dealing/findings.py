"""Defines what an audit's checks are given, and what they report."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

Result = Literal["pass", "fail", "not_verifiable", "not_applicable"]
Json = dict[str, Any]

_AFTER_THE_END = ("flashed", "demand_show", "adjust_score")


class Finding(NamedTuple):
    """A finding is the outcome of one check."""

    result: Result
    detail: str
    """The text names no card, because a retraction can make down cards secret again."""
    evidence: Sequence[int] = ()
    """These are the numbers of the entries that support the finding."""


class Fault(NamedTuple):
    """A fault is something that a check found wrong at one entry."""

    entry: int
    sentence: str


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
    standing: Sequence[tuple[int, Json]]
    """These commands were not taken back. Each comes with the number of its entry."""
    result: Json
    """This is the recorded result, with the `adjusted` key if the floor moved money."""
    broken: Sequence[Violation]
    """These are the commands that replay flags or refuses."""
    undone: Sequence[tuple[int, Json]] = ()
    """These commands were taken back."""

    def entries(self, *types: str) -> list[int]:
        """Return the entry numbers of the standing commands that have one of these types."""
        return [entry for entry, command in self.standing if command["type"] in types]

    @property
    def in_button_order(self) -> list[Json]:
        button = self.setup["button"]
        return sorted(self.setup["seats"], key=lambda one: (one["seat"] <= button, one["seat"]))


class Examination(Protocol):
    """Holds a game's checks of one case.

    Each name in `checks` is a method returning a `Finding`.
    """

    checks: ClassVar[Sequence[str]]

    def __init__(self, case: Case) -> None: ...


def standing(commands: Iterable[tuple[int, Json]]) -> list[tuple[int, Json]]:
    """Return the commands that remain after undo and retraction, without using the engine."""
    left: list[tuple[int, Json]] = []
    for entry, command in commands:
        if command["type"] == "undo":
            del left[-command.get("count", 1) :]
        elif command["type"] == "retract":
            end = max(at for at, (_, one) in enumerate(left) if one["type"] not in _AFTER_THE_END)
            del left[end]
        else:
            left.append((entry, command))
    return left


def finding_from(faults: Iterable[Fault], passed: str, evidence: Sequence[int] = ()) -> Finding:
    """Return a failure that reports the first fault at each entry, or a pass if there is none."""
    found = dict(reversed(list(faults)))
    if not found:
        return Finding("pass", passed, evidence)
    detail = " ".join(f"Entry {entry}: {found[entry]}" for entry in sorted(found))
    return Finding("fail", detail, sorted(found))
