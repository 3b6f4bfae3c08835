"""What an audit's check is given, and what it finds."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

Result = Literal["pass", "fail", "not_verifiable", "not_applicable"]
Json = dict[str, Any]

_AFTER_THE_END = ("flashed", "demand_show", "adjust_score")


class Finding(NamedTuple):
    result: Result
    detail: str
    """It names no card, since a retraction can make a hand's down cards secret again."""
    evidence: Sequence[int] = ()
    """The numbers of the entries that show it."""


class Fault(NamedTuple):
    entry: int
    sentence: str


class Violation(NamedTuple):
    """A recorded command that replay flags or refuses."""

    entry: int
    type: str
    code: str
    rule: str
    sentence: str

    @property
    def fault(self) -> Fault:
        return Fault(self.entry, self.sentence)


class Case(NamedTuple):
    """An ended hand as it was stored: plain JSON, which no engine has typed."""

    setup: Json
    """Its record, without the commands."""
    standing: Sequence[tuple[int, Json]]
    """The commands that were not taken back, each with the number of its entry."""
    result: Json
    """As recorded, with `adjusted`."""
    broken: Sequence[Violation]
    undone: Sequence[tuple[int, Json]] = ()

    def entries(self, *types: str) -> list[int]:
        return [entry for entry, command in self.standing if command["type"] in types]

    @property
    def in_button_order(self) -> list[Json]:
        button = self.setup["button"]
        return sorted(self.setup["seats"], key=lambda one: (one["seat"] <= button, one["seat"]))


class Examination(Protocol):
    """A game's checks of one case. Each name in `checks` is a method that gives a `Finding`."""

    checks: ClassVar[Sequence[str]]

    def __init__(self, case: Case) -> None: ...


def standing(commands: Iterable[tuple[int, Json]]) -> list[tuple[int, Json]]:
    """Follows undo and retraction without the engine."""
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
    """A failure that tells the first fault at each entry, or else a pass."""
    found = dict(reversed(list(faults)))
    if not found:
        return Finding("pass", passed, evidence)
    told = " ".join(f"Entry {entry}: {found[entry]}" for entry in sorted(found))
    return Finding("fail", told, sorted(found))
