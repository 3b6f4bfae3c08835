"""Defines the questions that lead the floor to a ruling when no cards were recorded."""

from collections.abc import Sequence
from typing import NamedTuple

from dealing.commands import Command
from dealing.phrases import Phrase
from dealing.refusals import Rule


class Verdict(NamedTuple):
    """A verdict is the ruling at the end of a line of questions."""

    title: Phrase
    rule: Rule
    calls_off: Command | None = None
    """If the ruling ends the hand and returns its money, this command does that."""
    fee_stays: Phrase | None = None
    """If the ruling should return a recorded hand's fee and cannot, this says why."""


class Question(NamedTuple):
    asks: Phrase
    answers: Sequence[tuple[Phrase, "Question | Verdict"]]


def yes_or_no(asks: Phrase, *, yes: Question | Verdict, no: Question | Verdict) -> Question:
    return Question(asks, [(Phrase("Yes"), yes), (Phrase("No"), no)])
