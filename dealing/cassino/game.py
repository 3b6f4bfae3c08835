"""Implements the `Game` interface for Cassino."""

from collections.abc import Iterator
from typing import Any

from dealing.cassino import narration, offers, scoring, screen
from dealing.cassino.audit import Examination
from dealing.cassino.moves import MOVES, play_on_without
from dealing.cassino.round import DECK, CassinoRound, CassinoRules, new_round
from dealing.cassino.rule_book import RULE_BOOK
from dealing.fields import by_seat
from dealing.game import Exhibit, Setting, Standings
from dealing.phrases import Phrase
from dealing.scored.game import IRREGULARITIES, ScoredGame


class Cassino(ScoredGame[CassinoRules, CassinoRound]):
    name = "cassino"
    title = Phrase("Cassino")
    engine = 1
    players = range(2, 5)
    deck = DECK
    rule_book = RULE_BOOK
    moves = MOVES
    commands = (*MOVES, *IRREGULARITIES)
    offline_taps = screen.OFFLINE_TAPS
    examination = Examination
    next_hand = Phrase("Next round")
    settings = (
        Setting("target", Phrase("Points to win")),
        Setting("sweep_points", Phrase("Points for a sweep")),
    )
    rules_type = CassinoRules

    new_round = staticmethod(new_round)
    points = staticmethod(scoring.points)
    play_on_without = staticmethod(play_on_without)
    next_moves = staticmethod(offers.next_moves)
    narrate_move = staticmethod(narration.narrate)
    interpret_cards = staticmethod(screen.interpret_cards)

    def describe(self, rules: CassinoRules) -> Phrase:
        return Phrase(
            "Game to {target}, sweeps score {sweep}", target=rules.target, sweep=rules.sweep_points
        )

    def standings(self, round: CassinoRound) -> Standings:
        scores = self.scores(round)
        return Standings(scores, scoring.winner(round, scores))

    def result_keys(self, round: CassinoRound) -> dict[str, Any]:
        return {"points": by_seat(self.points(round)), "winner": self.standings(round).champion}

    def prompt(self, round: CassinoRound) -> Phrase:
        return narration.prompt(round, self.scores(round))

    def seen(self, round: CassinoRound) -> list[str]:
        return [*round.seen]

    def view_keys(self, round: CassinoRound) -> dict[str, Any]:
        sheet = scoring.sheet(round)
        return {
            "deal": round.deal,
            "deals": round.deals,
            "champion": self.standings(round).champion,
            "piles": [
                {"cards": p.cards, "value": p.value, "owner": p.owner, "multiple": p.is_multiple}
                for p in round.table
            ],
            "seats": [
                {
                    "seat": seat,
                    "held": round.held[seat],
                    "taken": len(round.taken[seat]),
                    "sweeps": round.sweeps.count(seat),
                    "before": round.entrant(seat).score,
                    "adjusted": round.adjusted.get(seat, 0),
                    "count": sheet[seat]._asdict() if sheet else None,
                }
                for seat in sorted(round.order)
            ],
        }

    def exhibits(self, round: CassinoRound, /, *, secrets: bool) -> Iterator[Exhibit]:
        yield self.scoreboard(round, Phrase("Scores"))
        yield from narration.exhibits(round)
