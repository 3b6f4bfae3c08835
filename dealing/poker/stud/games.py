"""Declares seven-card stud."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from dealing.game import Setting
from dealing.phrases import Phrase
from dealing.poker.game import PokerGame
from dealing.poker.ranking import FULL_DECK, High, Low
from dealing.poker.stud.guide import seven_card_guide, stud_guide
from dealing.poker.stud.rule_book import seven_card_rules
from dealing.poker.stud.rules import (
    PRESETS,
    SEVEN_CARD_SETTINGS,
    STUD_SETTINGS,
    SevenCardStudRules,
    StudRules,
)
from dealing.poker.variant import Limit, Street, Variant
from dealing.ui.guides import Question
from dealing.ui.ruling_options import Topic

RulesT = TypeVar("RulesT", bound=StudRules)

_HIGH, _LOW = High(), Low()


class StudGame(PokerGame[RulesT]):
    """A stud game is dealt from the dealer's left, and the low card brings it in."""

    settings: ClassVar[Sequence[Setting]] = STUD_SETTINGS
    has_button = False
    table_sizes = range(2, 11)
    topics_by_rule = {"gestures": "out_of_turn"}

    def least_stakes(self, chip: int, /) -> dict[str, Any]:
        return {"bring_in": chip, "small_bet": 2 * chip}

    def guide_for(self, rules: RulesT, /) -> Mapping[Topic, Question]:
        return stud_guide(rules)


class SevenCardStud(StudGame[SevenCardStudRules]):
    name = "seven_card_stud"
    title = Phrase("Seven-Card Stud")
    settings = SEVEN_CARD_SETTINGS
    presets = PRESETS
    rules_type = SevenCardStudRules

    def declare(self, rules: SevenCardStudRules, /) -> Variant:
        fourth: Limit = "open_pair" if rules.has_open_pair else "small"
        exposed = rules.exposed_last_card
        streets = (
            Street(
                Phrase("third street"), ("down", "down", "up"), 0, "low_card", "small", "plays_up"
            ),
            Street(Phrase("fourth street"), ("up",), 0, "best_board", fourth),
            Street(Phrase("fifth street"), ("up",), 0, "best_board", "big"),
            Street(Phrase("sixth street"), ("up",), 0, "best_board", "big"),
            Street(Phrase("seventh street"), ("down",), 0, "best_board", "big", exposed),
        )
        return Variant(
            deck=FULL_DECK,
            streets=streets,
            forced_bets="bring_in",
            rankings=(_HIGH, _LOW) if rules.high_low else (_HIGH,),
            first_street=3,
            from_the_button=False,
            short_stub=rules.short_stub,
            tied_boards_by_suit=rules.tied_boards == "suit",
            odd_chips_by_suit=rules.odd_chip == "suit",
            rules=seven_card_rules(rules),
        )

    def guide_for(self, rules: SevenCardStudRules, /) -> Mapping[Topic, Question]:
        return seven_card_guide(rules)
