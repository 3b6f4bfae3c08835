"""Implements the `Game` interface for Knights Templar."""

from collections.abc import Iterator, Sequence
from typing import Any

from dealing.cards import Card
from dealing.fields import by_seat
from dealing.game import Exhibit, Setting
from dealing.knights_templar import narration, screen
from dealing.knights_templar.audit import Examination
from dealing.knights_templar.cards import CLANS, PACKS
from dealing.knights_templar.moves import MOVES, play_on_without
from dealing.knights_templar.round import KnightsTemplarRules, TemplarRound, new_round
from dealing.knights_templar.rule_book import RULE_BOOK
from dealing.phrases import Phrase
from dealing.scored.game import IRREGULARITIES, ScoredGame


class KnightsTemplar(ScoredGame[KnightsTemplarRules, TemplarRound]):
    """In Knights Templar, a seat's score is the number of games that it has won."""

    name = "knights_templar"
    title = Phrase("Knights Templar")
    engine = 1
    players = range(2, 9)
    deck = PACKS[48]
    rule_book = RULE_BOOK
    moves = MOVES
    commands = (*MOVES, *IRREGULARITIES)
    offline_taps = screen.OFFLINE_TAPS
    examination = Examination
    next_hand = Phrase("Next game")
    draws_first_button = True
    settings = (
        Setting(
            "pack", Phrase("Pack"), choices=[(n, Phrase("{pack} cards", pack=n)) for n in PACKS]
        ),
    )
    rules_type = KnightsTemplarRules

    new_round = staticmethod(new_round)
    prompt = staticmethod(narration.prompt)
    narrate_move = staticmethod(narration.narrate)
    next_moves = staticmethod(screen.next_moves)
    play_on_without = staticmethod(play_on_without)
    pad = staticmethod(screen.pad)
    interpret_cards = staticmethod(screen.interpret_cards)

    def describe(self, rules: KnightsTemplarRules) -> Phrase:
        return Phrase("{pack} cards", pack=rules.pack)

    def deck_for(self, rules: KnightsTemplarRules) -> Sequence[Card]:
        return PACKS[rules.pack]

    def points(self, round: TemplarRound) -> dict[int, int]:
        return {round.winner: 1} if round.winner else {}

    def result_keys(self, round: TemplarRound) -> dict[str, Any]:
        return {"winner": round.winner, "counts": by_seat(round.counts)}

    def seen(self, round: TemplarRound) -> Sequence[str]:
        return round.pile

    def view_keys(self, round: TemplarRound) -> dict[str, Any]:
        return {
            "top": round.pile[-1] if round.pile else None,
            "clan": round.clan,
            "clan_name": CLANS.get(round.clan or ""),
            "owed": round.owed if round.to_act else 0,
            "stock": round.stock,
            "winner": round.winner,
            "seats": [{"seat": seat, "held": held} for seat, held in sorted(round.counts.items())],
        }

    def exhibits(self, round: TemplarRound, /, *, secrets: bool) -> Iterator[Exhibit]:
        yield self.scoreboard(round, Phrase("Tally of games"))
        yield from narration.exhibits(round)
