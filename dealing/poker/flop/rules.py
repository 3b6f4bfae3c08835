"""Defines the rules that a hold'em or an Omaha table chooses, and words them for the form."""

from typing import Annotated, Literal

import msgspec

from dealing.fields import Cents, PositiveCents, Unreadable
from dealing.game import Preset, Setting
from dealing.phrases import Money, Phrase
from dealing.poker import settings as shared
from dealing.poker.rules import StandardRules


class HoldemRules(StandardRules, frozen=True, kw_only=True):
    """Unless they are given, the small bet is the big blind, and the big bet is twice that."""

    amounts = (*StandardRules.amounts, "small_blind", "big_blind")

    small_blind: Cents
    big_blind: PositiveCents
    max_players: Annotated[int, msgspec.Meta(ge=2, le=23)] = 9
    straddle: Literal["none", "under_the_gun", "any_seat"] = "none"
    new_players: Literal["dealt_in", "post"] = "dealt_in"
    early_board: Literal["next_card_first", "reshuffled_at_once"] = "next_card_first"
    four_card_flop: Literal["reshuffled", "floor_picks_the_burn"] = "reshuffled"

    def __post_init__(self) -> None:
        if self.small_blind > self.big_blind:
            raise Unreadable(Phrase("Is more than the big blind"), "small_blind")
        super().__post_init__()

    @property
    def in_words(self) -> Phrase:
        blinds = Phrase("{small}/{big}", small=Money(self.small_blind), big=Money(self.big_blind))
        words = Phrase("{stakes}, blinds {blinds}", stakes=self.stakes, blinds=blinds)
        if not self.is_limit and self.bet_sizes[0] == self.big_blind:
            words = Phrase("{blinds} no-limit", blinds=blinds)
            if self.structure == "pot_limit":
                words = Phrase("{blinds} pot-limit", blinds=blinds)
        if self.ante:
            return Phrase("{stakes}, ante {ante}", stakes=words, ante=Money(self.ante))
        return words


class OmahaRules(HoldemRules, frozen=True, kw_only=True):
    max_players: Annotated[int, msgspec.Meta(ge=2, le=11)] = 9
    high_low: bool = False


_STAKES = (
    shared.STRUCTURE,
    Setting("small_blind", Phrase("Small blind"), "money"),
    Setting("big_blind", Phrase("Big blind"), "money"),
    shared.SMALL_BET._replace(label=Phrase("Small or least bet, if not the big blind")),
    shared.BIG_BET._replace(label=Phrase("Big bet, if not twice the small")),
    *(shared.ANTE, shared.CHIP, shared.MAX_RAISES, shared.HEADS_UP_CAP, shared.most_players(10)),
)
_OPTIONS = (
    Setting(
        "straddle",
        Phrase("A straddle"),
        choices=[
            ("none", Phrase("Is not allowed")),
            ("under_the_gun", Phrase("Only left of the big blind")),
            ("any_seat", Phrase("From any seat but the blinds")),
        ],
    ),
    Setting(
        "new_players",
        Phrase("A new player"),
        choices=[
            ("dealt_in", Phrase("Is dealt in at once")),
            ("post", Phrase("Posts a big blind")),
        ],
    ),
    Setting(
        "early_board",
        Phrase("A turn dealt too early"),
        choices=[
            ("next_card_first", Phrase("The river takes its place")),
            ("reshuffled_at_once", Phrase("Is shuffled back in at once")),
        ],
    ),
    Setting(
        "four_card_flop",
        Phrase("A flop of four cards"),
        choices=[
            ("reshuffled", Phrase("Is shuffled back in")),
            ("floor_picks_the_burn", Phrase("The floor picks one to burn")),
        ],
    ),
    *shared.STANDARD_OPTIONS,
    shared.FIRST_BUTTON,
    *shared.BUY_INS_AND_APPROVAL,
)
HOLDEM_SETTINGS = (*_STAKES, *_OPTIONS)
OMAHA_SETTINGS = (shared.HIGH_LOW, *_STAKES, *_OPTIONS)
PRESETS = (
    Preset(
        Phrase("As in Robert's Rules"),
        shared.CARD_ROOM_OPTIONS
        | {"early_board": "next_card_first", "four_card_flop": "reshuffled"},
    ),
    Preset(
        Phrase("As in the TDA rules"),
        shared.TDA_OPTIONS
        | {"early_board": "reshuffled_at_once", "four_card_flop": "floor_picks_the_burn"},
    ),
)
