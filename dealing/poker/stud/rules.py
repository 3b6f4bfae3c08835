"""Defines the rules that a stud table chooses, and words them for the manager's form."""

from typing import Literal

from dealing.fields import PositiveCents, Unreadable
from dealing.game import Preset, Setting
from dealing.phrases import Money, Phrase
from dealing.poker import settings as shared
from dealing.poker.rules import PrematureCard, StandardRules


class StudRules(StandardRules, frozen=True, kw_only=True):
    """Unless it is given, the big bet is twice the small one."""

    amounts = (*StandardRules.amounts, "bring_in")

    small_bet: PositiveCents
    bring_in: PositiveCents
    premature_card: PrematureCard = "out_of_play"

    def __post_init__(self) -> None:
        if self.bring_in >= self.small_bet:
            raise Unreadable(Phrase("Must be less than the small bet"), "bring_in")
        super().__post_init__()

    @property
    def in_words(self) -> Phrase:
        stakes, amount = super().in_words, Money(self.bring_in)
        return Phrase("{stakes}, bring-in {amount}", stakes=stakes, amount=amount)


class SevenCardStudRules(StudRules, frozen=True, kw_only=True):
    high_low: bool = False
    open_pair: bool = True
    tied_boards: Literal["position", "suit"] = "position"
    odd_chip: Literal["position", "suit"] = "suit"
    exposed_last_card: Literal["plays_up_or_all_in", "replaced"] = "plays_up_or_all_in"
    short_stub: Literal["community_card", "discards"] = "community_card"

    @property
    def has_open_pair(self) -> bool:
        return self.open_pair and not self.high_low


STUD_SETTINGS = (
    *(shared.STRUCTURE, shared.SMALL_BET),
    shared.BIG_BET._replace(label=Phrase("Big bet, if not twice the small")),
    Setting("bring_in", Phrase("Bring-in"), "money"),
    *(shared.ANTE, shared.CHIP, shared.MAX_RAISES, shared.HEADS_UP_CAP, shared.most_players(8)),
    *(shared.PREMATURE_CARD, *shared.STANDARD_OPTIONS, *shared.BUY_INS_AND_APPROVAL),
)
_TIES = [("position", Phrase("First from the dealer's left")), ("suit", Phrase("By suit"))]
SEVEN_CARD_SETTINGS = (
    shared.HIGH_LOW,
    *STUD_SETTINGS,
    Setting(
        "open_pair",
        Phrase("An open pair on fourth street, in high only"),
        choices=[(True, Phrase("Allows the big bet")), (False, Phrase("Changes nothing"))],
    ),
    Setting("tied_boards", Phrase("Of tied boards, who acts first"), choices=_TIES),
    Setting("odd_chip", Phrase("Who gets an odd chip"), choices=_TIES),
    Setting(
        "exposed_last_card",
        Phrase("A last card that the dealer exposes"),
        choices=[
            ("plays_up_or_all_in", Phrase("Plays up, with the choice of all-in")),
            ("replaced", Phrase("Is replaced")),
        ],
    ),
    Setting(
        "short_stub",
        Phrase("If the burn cards are not enough"),
        choices=[
            ("community_card", Phrase("One community card")),
            ("discards", Phrase("The discards are shuffled in")),
        ],
    ),
)
PRESETS = (
    Preset(
        Phrase("As in Robert's Rules"),
        shared.CARD_ROOM_OPTIONS
        | {"premature_card": "out_of_play", "open_pair": True, "tied_boards": "position"}
        | {"exposed_last_card": "plays_up_or_all_in"},
    ),
    Preset(
        Phrase("As in the TDA rules"),
        shared.TDA_OPTIONS
        | {"premature_card": "reshuffled", "open_pair": False, "tied_boards": "suit"}
        | {"exposed_last_card": "replaced"},
    ),
)
