"""Words the table's rules for the manager's form, with presets for the common ways to deal."""

from dealing.game import Preset, Setting
from dealing.phrases import Phrase
from dealing.poker import settings as shared

SETTINGS = (
    shared.STRUCTURE._replace(choices=[shared.LIMIT, shared.NO_LIMIT]),
    *(shared.SMALL_BET, shared.BIG_BET, shared.ANTE, shared.CHIP, shared.MAX_RAISES),
    Setting(
        "street_limits",
        Phrase("Bets, street by street"),
        choices=[
            (["either", "small", "big", "big"], Phrase("Either, small, big, big")),
            (["small", "small", "big", "big"], Phrase("Small, small, big, big")),
            (["either"] * 4, Phrase("Either, on every street")),
        ],
    ),
    Setting(
        "first_card",
        Phrase("First card"),
        choices=[("down", Phrase("Face down")), ("up", Phrase("Face up"))],
    ),
    Setting(
        "turn_up",
        Phrase("Turning up"),
        choices=[
            ("before_street", Phrase("All decide before the street")),
            ("in_turn", Phrase("Each decides in turn")),
        ],
    ),
    *(shared.HEADS_UP_CAP, shared.most_players(8), shared.PREMATURE_CARD, shared.FIRST_BUTTON),
    *shared.BUY_INS_AND_APPROVAL,
)

_USUAL = {
    "first_card": "down",
    "turn_up": "before_street",
    "max_raises": 3,
    "heads_up_cap": False,
    "max_players": 7,
    "premature_card": "out_of_play",
    "first_button": "highest_seat",
}
PRESETS = (
    Preset(Phrase("Seven players, all turn up first"), _USUAL),
    Preset(
        Phrase("Eight players, as in the WSOP rules"),
        _USUAL | {"max_players": 8, "premature_card": "reshuffled"},
    ),
    Preset(
        Phrase("Up or down, asked in turn"),
        _USUAL
        | {
            "first_card": "up",
            "turn_up": "in_turn",
            "heads_up_cap": True,
            "first_button": "lowest_seat",
        },
    ),
)
