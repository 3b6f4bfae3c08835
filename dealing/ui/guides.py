"""With no cards recorded, the rule book asks for the few facts that decide a case."""

from collections.abc import Sequence
from typing import NamedTuple

from dealing.commands import Command
from dealing.phrases import Phrase
from dealing.refusals import Rule


class Verdict(NamedTuple):
    title: Phrase
    rule: Rule
    calls_off: Command | None = None
    """The command that ends the hand with its money returned, if the ruling does."""


class Question(NamedTuple):
    asks: Phrase
    answers: Sequence[tuple[Phrase, "Question | Verdict"]]


def yes_or_no(asks: Phrase, *, yes: Question | Verdict, no: Question | Verdict) -> Question:
    return Question(asks, [(Phrase("Yes"), yes), (Phrase("No"), no)])
