"""Words the rules that poker variants share for the manager's form."""

from dealing.game import Setting
from dealing.phrases import Phrase

LIMIT, NO_LIMIT = ("limit", Phrase("Limit")), ("no_limit", Phrase("No-limit"))
STRUCTURE = Setting(
    "structure", Phrase("Betting"), choices=[LIMIT, ("pot_limit", Phrase("Pot-limit")), NO_LIMIT]
)
SMALL_BET = Setting("small_bet", Phrase("Small bet"), "money")
BIG_BET = Setting("big_bet", Phrase("Big bet"), "money")
ANTE = Setting("ante", Phrase("Ante"), "money")
CHIP = Setting("chip", Phrase("Smallest chip"), "money")
_IN_LIMIT = (("structure", "limit"),)
MAX_RAISES = Setting("max_raises", Phrase("Raises on a street"), only_with=_IN_LIMIT)
HEADS_UP_CAP = Setting(
    "heads_up_cap",
    Phrase("Cap on raises, heads-up"),
    choices=[(False, Phrase("Is lifted")), (True, Phrase("Still holds"))],
    only_with=_IN_LIMIT,
)
HIGH_LOW = Setting(
    "high_low",
    Phrase("The pot goes to"),
    choices=[(False, Phrase("The high hand")), (True, Phrase("High and low, eight or better"))],
)
PREMATURE_CARD = Setting(
    "premature_card",
    Phrase("A card dealt too early"),
    choices=[
        ("out_of_play", Phrase("Is set aside")),
        ("reshuffled", Phrase("Is shuffled back in")),
    ],
)
FIRST_BUTTON = Setting(
    "first_button",
    Phrase("First button"),
    choices=[
        ("highest_seat", Phrase("At the highest seat")),
        ("lowest_seat", Phrase("At the lowest seat")),
    ],
)
BUY_INS_AND_APPROVAL = (
    Setting("min_buy_in", Phrase("Least buy-in"), "money"),
    Setting("max_buy_in", Phrase("Greatest buy-in"), "money"),
    Setting("approval_number", Phrase("State approval number"), "text"),
)
STANDARD_OPTIONS = (
    Setting(
        "substantial_action",
        Phrase("Substantial action"),
        choices=[
            ("two_actions", Phrase("Any two actions")),
            ("two_with_chips_or_three", Phrase("Two actions with chips, or any three")),
        ],
    ),
    Setting(
        "out_of_turn",
        Phrase("An action out of turn"),
        choices=[
            ("binds", Phrase("Binds, unless the bet goes up")),
            ("binds_if_acted_on", Phrase("Binds only after action behind")),
        ],
    ),
    Setting(
        "undercall",
        Phrase("A short call that missed a raise"),
        choices=[
            ("withdrawn_if_unaware", Phrase("May be taken back")),
            ("binds_heads_up_or_on_a_bet", Phrase("Binds heads-up, or on a first bet")),
        ],
    ),
    Setting(
        "short_forced_bet",
        Phrase("A short blind or bring-in"),
        choices=[
            ("call_in_full", Phrase("Is called in full")),
            ("call_as_posted", Phrase("Is called as posted")),
        ],
    ),
)
"""These are the fields of `StandardRules`."""

CARD_ROOM_OPTIONS = {
    "max_raises": 3,
    "substantial_action": "two_actions",
    "undercall": "withdrawn_if_unaware",
}
TDA_OPTIONS = {
    "max_raises": 4,
    "substantial_action": "two_with_chips_or_three",
    "undercall": "binds_heads_up_or_on_a_bet",
}


def most_players(most: int) -> Setting:
    choices = [(count, Phrase("{count} players", count=count)) for count in range(2, most + 1)]
    return Setting("max_players", Phrase("Most players dealt in"), choices=choices)
