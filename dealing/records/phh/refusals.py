"""Lists the reasons for which a hand cannot be written as PHH."""

from dealing.refusals import RefusalReason, Rule

EXPORTS = Rule(
    "phh_exports",
    "A hand is exported as PHH only if that format can hold it as it was played.",
    for_staff=True,
)

STILL_RUNNING = RefusalReason(
    "hand_running", EXPORTS, "This hand is still running. Export it once it has ended."
)
NO_SUCH_VARIANT = RefusalReason(
    "not_exportable", EXPORTS, "PHH has no variant for this game: {game}, {stakes}."
)
NOT_LOGGED = RefusalReason(
    "not_exportable", EXPORTS, "PHH needs every action, and this hand was not logged in full."
)
CALLED_OFF = RefusalReason("not_exportable", EXPORTS, "PHH cannot hold a misdeal or a void hand.")
PAID_OTHERWISE = RefusalReason(
    "not_exportable", EXPORTS, "PHH cannot hold a pot that was held, adjusted or paid otherwise."
)
OUT_OF_TURN = RefusalReason(
    "not_exportable", EXPORTS, "Seat {seat} acted or gave up its hand where PHH does not allow it."
)
WAGER_NOT_ALLOWED = RefusalReason(
    "not_exportable", EXPORTS, "PHH's betting rules do not allow seat {seat}'s wager of {amount}."
)
COMMUNITY_CARD = RefusalReason(
    "not_exportable",
    EXPORTS,
    "PHH has a community card in stud only if eight known hands have used up the deck.",
)
WINNER_NOT_SHOWN = RefusalReason(
    "not_exportable", EXPORTS, "PHH cannot give a pot to seat {seat}, whose hand was not shown."
)
SHORT_FORCED_BET = RefusalReason(
    "not_exportable", EXPORTS, "PHH cannot hold a short blind or bring-in that was called in full."
)
READS_DIFFERENTLY = RefusalReason(
    "not_exportable",
    EXPORTS,
    "PHH cannot hold this hand: an irregularity changed its cards or pots.",
)
