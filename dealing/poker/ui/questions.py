"""Lists the questions that a tap or a ruling asks: which card, which gesture, and why."""

from dealing.phrases import Phrase
from dealing.poker.ui.ruling_kinds import STRAY_KINDS
from dealing.ui.taps import Ask, Choice, ask_for_reason

CARD = Ask("card", "card", Phrase("Which card?"))
STRAY_CARD = Ask("card", "card", Phrase("Which card?"), without=Phrase("Nobody saw it"))
WHY_STRAY = Ask(
    "choice",
    "why",
    Phrase("What happened?"),
    [Choice(kind.title, {"why": why}) for why, kind in STRAY_KINDS.items()],
)
WHY_BUTTON = ask_for_reason(Phrase("The button was misplaced"), Phrase("Dealt from the wrong seat"))
WHY_BURN = ask_for_reason(Phrase("The burn cards were counted"), Phrase("Seen by the dealer"))
WHY_FOUND = ask_for_reason(Phrase("The chips were in plain sight"), Phrase("The chips were hidden"))
WHY_MISDEAL = ask_for_reason(
    Phrase("Cards dealt out of order"), Phrase("Wrong number of cards"), Phrase("A seat was missed")
)
WHY_FOUL = ask_for_reason(
    Phrase("Wrong number of cards"),
    Phrase("Cards left the table"),
    Phrase("Mixed with other cards"),
)
WHY_RETRIEVE = ask_for_reason(Phrase("The cards can be identified"), Phrase("Killed by mistake"))
GESTURE_ASKS = (
    Ask(
        "choice",
        "action",
        Phrase("Toward which action?"),
        [
            Choice(Phrase("Check"), {"action": "check"}),
            Choice(Phrase("Call"), {"action": "call"}),
            Choice(Phrase("Bet or raise"), {"action": "bet"}),
            Choice(Phrase("Fold"), {"action": "fold"}),
        ],
    ),
    Ask(
        "choice",
        "action_behind",
        Phrase("What followed?"),
        [
            Choice(Phrase("Somebody acted behind"), {"action_behind": True}),
            Choice(Phrase("Nobody acted behind"), {}),
            Choice(Phrase("Nobody acted, and they had missed a raise"), {"unaware_of_raise": True}),
        ],
    ),
)
