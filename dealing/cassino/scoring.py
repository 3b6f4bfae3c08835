"""Scores a round of Cassino, and finds the winner of the game."""

from collections.abc import Mapping
from typing import NamedTuple

from dealing.cassino.round import CassinoRound
from dealing.game import COMPLETE


class Count(NamedTuple):
    """A count is one seat's line of the score sheet. All fields but the first two are points."""

    cards: int
    spades: int
    most_cards: int
    most_spades: int
    aces: int
    big_cassino: int
    little_cassino: int
    sweeps: int

    @property
    def points(self) -> int:
        return sum(self[2:])


def sheet(round: CassinoRound) -> dict[int, Count]:
    """Return the score sheet, which is empty unless the round was played out."""
    if round.phase != COMPLETE or round.is_summary:
        return {}
    cards = {seat: len(taken) for seat, taken in round.taken.items()}
    spades = {seat: sum(card[1] == "s" for card in taken) for seat, taken in round.taken.items()}
    counts = {
        seat: Count(
            cards=cards[seat],
            spades=spades[seat],
            most_cards=3 if seat == leader(cards) else 0,
            most_spades=1 if seat == leader(spades) else 0,
            aces=sum(card[0] == "A" for card in taken),
            big_cassino=2 if "Td" in taken else 0,
            little_cassino=1 if "2s" in taken else 0,
            sweeps=round.rules.sweep_points * round.sweeps.count(seat),
        )
        for seat, taken in sorted(round.taken.items())
    }
    out = set(round.order) - set(round.live)
    return counts | {seat: Count(cards[seat], spades[seat], 0, 0, 0, 0, 0, 0) for seat in out}


def points(round: CassinoRound) -> dict[int, int]:
    return dict.fromkeys(round.order, 0) | {s: count.points for s, count in sheet(round).items()}


def winner(round: CassinoRound, scores: Mapping[int, int]) -> int | None:
    has_ended_the_game = round.phase == COMPLETE and max(scores.values()) >= round.rules.target
    return leader(scores) if has_ended_the_game else None


def leader(counts: Mapping[int, int]) -> int | None:
    """Return the seat with the highest count, or None on a tie."""
    most = max(counts.values())
    first, *tied = (seat for seat, count in counts.items() if count == most)
    return None if tied else first
