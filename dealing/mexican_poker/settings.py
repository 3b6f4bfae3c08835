"""Words the table's rules for the manager's form, with presets for the common ways to deal."""

from dealing.game import Preset, Setting
from dealing.phrases import Phrase

SETTINGS = (
    Setting(
        "structure",
        Phrase("Betting"),
        choices=[("limit", Phrase("Limit")), ("no_limit", Phrase("No-limit"))],
    ),
    Setting("small_bet", Phrase("Small bet"), "money"),
    Setting("big_bet", Phrase("Big bet"), "money"),
    Setting("ante", Phrase("Ante"), "money"),
    Setting("chip", Phrase("Smallest chip"), "money"),
    Setting("max_raises", Phrase("Raises on a street")),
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
    Setting(
        "heads_up_cap",
        Phrase("Cap on raises, heads-up"),
        choices=[(False, Phrase("Is lifted")), (True, Phrase("Still holds"))],
    ),
    Setting(
        "max_players",
        Phrase("Most players dealt in"),
        choices=[(count, Phrase("{count} players", count=count)) for count in range(2, 9)],
    ),
    Setting(
        "premature_card",
        Phrase("A card dealt too early"),
        choices=[
            ("out_of_play", Phrase("Is set aside")),
            ("reshuffled", Phrase("Is shuffled back in")),
        ],
    ),
    Setting(
        "first_button",
        Phrase("First button"),
        choices=[
            ("highest_seat", Phrase("At the highest seat")),
            ("lowest_seat", Phrase("At the lowest seat")),
        ],
    ),
    Setting("min_buy_in", Phrase("Least buy-in"), "money"),
    Setting("max_buy_in", Phrase("Greatest buy-in"), "money"),
    Setting("approval_number", Phrase("State approval number"), "text"),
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
