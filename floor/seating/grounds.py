"""Why a player is not listed, called, seated or moved."""

from dealing.refusals import Ground, Rule

EXCLUSIONS = Rule("exclusions", "A player on the exclusion list is neither listed nor seated.")
LISTS = Rule(
    "lists",
    "A free seat goes first to players of a broken table, then to those who asked for a change, "
    "then to the must-move table, and then to the list in its order. A call-in keeps its place "
    "for a while. Calling somebody out of order needs a reason.",
)

RULE_BOOK = (EXCLUSIONS, LISTS)

EXCLUDED = Ground("excluded", EXCLUSIONS, "This player cannot be seated. Call the floor.")
ALREADY_SEATED = Ground("already_seated", LISTS, "This player is in seat {seat} at {table}.")
ALREADY_LISTED = Ground("already_listed", LISTS, "This player is on that list already.")
NO_LIST = Ground("no_list", LISTS, "{table} plays under no rule set, so it has no list.")
NO_FREE_SEAT = Ground("no_free_seat", LISTS, "{table} has no such free seat.")
NOBODY_WAITS = Ground("nobody_waits", LISTS, "Nobody who is here waits for {table}.")
OUT_OF_STEP = Ground("stale", LISTS, "Somebody has dealt with this player already. Look again.")
IN_A_HAND = Ground("hand_running", LISTS, "Seat {seat} is in a hand. Move the player after it.")
