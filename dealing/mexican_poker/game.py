"""Declares Mexican Poker: five-card stud with a short deck, a joker, and turning up."""

from typing import Any

from dealing.mexican_poker.audit import MexicanExamination
from dealing.mexican_poker.guide import GUIDE
from dealing.mexican_poker.out_of_sequence import OutOfSequence
from dealing.mexican_poker.ranking import DECK, RANKING
from dealing.mexican_poker.rule_book import own_rules
from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.mexican_poker.settings import PRESETS, SETTINGS
from dealing.mexican_poker.turning_up import TurnUp
from dealing.phrases import Phrase
from dealing.poker.game import PokerGame
from dealing.poker.variant import Face, Street, Variant

_LATER_STREETS = (Phrase("third street"), Phrase("fourth street"), Phrase("fifth street"))


class MexicanPoker(PokerGame[MexicanPokerRules]):
    name = "mexican_poker"
    title = Phrase("Mexican Poker")
    engine = 2
    guide = GUIDE
    settings = SETTINGS
    presets = PRESETS
    examination = MexicanExamination
    rules_type = MexicanPokerRules

    def declare(self, rules: MexicanPokerRules, /) -> Variant:
        first: tuple[Face, ...] = ("down", "up") if rules.first_card == "down" else ("up", "down")
        limit, *later_limits = rules.street_limits
        second = Street(Phrase("second street"), first, 0, "high_card", limit, "plays_up_or_all_in")
        later = (
            Street(name, ("up",), 0, "best_board", limit, "plays_up_or_all_in")
            for name, limit in zip(_LATER_STREETS, later_limits, strict=True)
        )
        return Variant(
            deck=DECK,
            streets=(second, *later),
            forced_bets="antes",
            rankings=(RANKING,),
            first_street=2,
            groups_down_cards=False,  # who is due one depends on who has turned up
            rules=own_rules(rules),
            own_commands=(TurnUp, OutOfSequence),
        )

    def least_stakes(self, chip: int, /) -> dict[str, Any]:
        return {"structure": "no_limit", "small_bet": chip}
