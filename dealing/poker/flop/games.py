"""Declares hold'em and Omaha."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from dealing.game import Lineup, Seating
from dealing.phrases import Phrase
from dealing.poker.flop import rule_book
from dealing.poker.flop.blinds import line_up
from dealing.poker.flop.guide import guide_for
from dealing.poker.flop.rules import (
    HOLDEM_SETTINGS,
    OMAHA_SETTINGS,
    PRESETS,
    HoldemRules,
    OmahaRules,
)
from dealing.poker.game import PokerGame
from dealing.poker.ranking import FULL_DECK, High, Low
from dealing.poker.variant import Face, Street, Variant
from dealing.ui.guides import Question
from dealing.ui.ruling_options import Topic

RulesT = TypeVar("RulesT", bound=HoldemRules)

_BEST_FIVE, _HIGH_WITH_TWO, _LOW_WITH_TWO = High(), High(from_hole=2), Low(from_hole=2)


def _streets(hole_cards: int, rules: HoldemRules) -> tuple[Street, ...]:
    waits = rules.early_board == "next_card_first"
    hole: tuple[Face, ...] = ("down",)
    return (
        Street(
            Phrase("the pre-flop round"), hole * hole_cards, 0, "after_blinds", "small", "replaced"
        ),
        Street(Phrase("the flop"), (), 3, "after_button", "small"),
        Street(Phrase("the turn"), (), 1, "after_button", "big", early_card_waits=waits),
        Street(Phrase("the river"), (), 1, "after_button", "big"),
    )


class FlopGame(PokerGame[RulesT]):
    """A flop game has blinds, which go around the table by the dead-button rule."""

    presets = PRESETS
    table_sizes = range(2, 11)
    topics_by_rule = {
        "gestures": "out_of_turn",
        "premature_card": "board_error",
        "burn_error": "board_error",
    }

    def least_stakes(self, chip: int, /) -> dict[str, Any]:
        return {"small_blind": 0, "big_blind": chip}

    def guide_for(self, rules: RulesT, /) -> Mapping[Topic, Question]:
        return guide_for(rules)

    def line_up(self, rules: RulesT, seating: Seating, /) -> Lineup:
        usual = super().line_up(rules, seating)
        return line_up(rules, seating, usual.button) if len(seating.ready) > 1 else usual

    def next_button(self, setup: Mapping[str, Any], seats: Collection[int], /) -> int:
        return int(setup["blinds"]["next_button"])


class Holdem(FlopGame[HoldemRules]):
    name = "holdem"
    title = Phrase("Texas Hold'em")
    settings = HOLDEM_SETTINGS
    rules_type = HoldemRules

    def declare(self, rules: HoldemRules, /) -> Variant:
        return Variant(
            deck=FULL_DECK,
            streets=_streets(2, rules),
            forced_bets="blinds",
            rankings=(_BEST_FIVE,),
            rules=(rule_book.TWO_HOLE_CARDS, *rule_book.own_rules(rules)),
        )


class Omaha(FlopGame[OmahaRules]):
    name = "omaha"
    title = Phrase("Omaha")
    settings = OMAHA_SETTINGS
    rules_type = OmahaRules

    def declare(self, rules: OmahaRules, /) -> Variant:
        return Variant(
            deck=FULL_DECK,
            streets=_streets(4, rules),
            forced_bets="blinds",
            rankings=(_HIGH_WITH_TWO, _LOW_WITH_TWO) if rules.high_low else (_HIGH_WITH_TWO,),
            rules=(rule_book.FOUR_HOLE_CARDS, rule_book.EXACTLY_TWO, *rule_book.own_rules(rules)),
        )
