"""The game's part of the audit. With no play to count again, the common checks are all there is."""

from collections.abc import Sequence
from typing import ClassVar

from dealing.findings import Case, Entered, Fault, Json


class NoPlayToCheck:
    checks: ClassVar[Sequence[str]] = ()

    def __init__(self, case: Case) -> None:
        self.case = case

    @staticmethod
    def outlasts_retraction(setup: Json, earlier: Entered, command: Json) -> bool:
        return False

    def suspect_corrections(self) -> list[Fault]:
        return []
