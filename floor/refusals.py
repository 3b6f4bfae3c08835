"""The floor's own rules, and the reasons for which the floor app refuses a request."""

from dealing.refusals import TAKING_BACK, RefusalReason, Rule
from tables.refusals import NO_CARDS

DISCRETION = Rule(
    "floor_decides",
    "The floor decides in the interest of fairness. Unless it rules otherwise, play stands.",
)
CALLS = Rule("calls", "One floorperson answers a call, and rules on it once.", for_staff=True)
APPEALS = Rule(
    "appeals",
    "A player may appeal a ruling once, to a manager who did not make it. "
    "The manager upholds it or overturns it, and both stay on the record.",
)
APPROVALS = Rule(
    "approvals", "An adjustment above the room's amount needs a manager's approval.", for_staff=True
)
FOLLOW_UPS = Rule(
    "follow_ups",
    "An exception is resolved and then signed off, by people with no part in the hand.",
    for_staff=True,
)
PROMOTIONS = Rule(
    "promotions", "The promotional drop is kept apart from the collection, and paid to players."
)
CONDUCT = Rule(
    "conduct",
    "Players treat each other and the staff with respect. The floor may warn a player, or deal "
    "them out for a time, and writes up any incident.",
)
EXCLUSIONS = Rule("exclusions", "A player on the exclusion list is neither listed nor seated.")
LISTS = Rule(
    "lists",
    "A free seat goes first to players of a broken table, then to those who asked for a change, "
    "then to the must-move table, and then to the list in its order. A call-in keeps its place "
    "for a while. Calling somebody out of order needs a reason.",
)

RULE_BOOK = (DISCRETION, CONDUCT, CALLS, APPEALS, APPROVALS, FOLLOW_UPS, PROMOTIONS)
SEATING_RULES = (EXCLUSIONS, LISTS)

ALREADY_CLAIMED = RefusalReason("already_claimed", CALLS, "{name} is already answering this call.")
NOT_CLAIMED = RefusalReason("not_claimed", CALLS, "Nobody has claimed this call. Claim it first.")
ALREADY_RULED = RefusalReason(
    "already_ruled", CALLS, "This call has been ruled on. A player may appeal."
)
ALREADY_DONE = RefusalReason("already_ruled", CALLS, "This call has been dealt with.")
CANCELLED = RefusalReason("call_cancelled", CALLS, "This call was canceled.")
NO_CALL = RefusalReason("no_call", CALLS, "This table has no open call.")
ALREADY_APPEALED = RefusalReason(
    "already_appealed", APPEALS, "This ruling has been appealed already."
)
APPEAL_NEEDS_A_DECISION = RefusalReason(
    "needs_a_ruling", APPEALS, "An appeal ends when a manager upholds or overturns the ruling."
)
APPEAL_IS_FINAL = RefusalReason(
    "appeal_is_final", APPEALS, "A manager's decision on an appeal is final."
)
ALREADY_DECIDED = RefusalReason(
    "already_decided", APPROVALS, "This adjustment has been decided already."
)
NOT_REVERSIBLE = RefusalReason(
    "not_reversible", APPROVALS, "This adjustment has moved no money, or is reversed already."
)
PLAYER_HAS_GONE = RefusalReason("no_such_seat", CONDUCT, "That player is no longer in seat {seat}.")
HAND_REOPENED = RefusalReason(
    "stale", APPROVALS, "The hand was reopened after this adjustment was asked for. Decline it."
)
NOT_RESOLVED = RefusalReason(
    "not_resolved", FOLLOW_UPS, "This exception has not been resolved yet."
)
ALREADY_RESOLVED = RefusalReason(
    "already_resolved", FOLLOW_UPS, "This exception has been resolved."
)
ALREADY_SIGNED_OFF = RefusalReason(
    "already_signed_off", FOLLOW_UPS, "This exception is signed off."
)
FUND_SHORT = RefusalReason("fund_short", PROMOTIONS, "{fund} holds only {balance}.")
NO_JACKPOT = RefusalReason(
    "does_not_qualify", PROMOTIONS, "These hands do not qualify. {fund} takes: {qualifier}."
)
ALREADY_HIT = RefusalReason("already_hit", PROMOTIONS, "This hand has hit {fund} already.")
JACKPOT_DECIDED = RefusalReason("already_decided", PROMOTIONS, "This jackpot has been decided.")
SHARES_CHANGED = RefusalReason(
    "shares_changed", PROMOTIONS, "These shares are not the ones that wait for approval."
)
HAND_CHANGED = RefusalReason(
    "hand_changed", PROMOTIONS, "The hand no longer has this showdown. Decline the jackpot."
)
HAND_CALLED_OFF = RefusalReason(
    "hand_changed", PROMOTIONS, "A hand that was called off wins no jackpot."
)
NOT_IDENTIFIED = RefusalReason(
    "not_identified", PROMOTIONS, "Say who sat in seat {seat}, or leave that share in the fund."
)
NO_ONE_PLAYER = RefusalReason(
    "not_identified",
    PROMOTIONS,
    "No player, or more than one, is known as {typed}. Give a card number, or add the player.",
)
SHARE_EXCLUDED = RefusalReason(
    "excluded", EXCLUSIONS, "The player of seat {seat} is excluded, and cannot be paid a share."
)
ALREADY_SETTLED = RefusalReason("nothing_owed", DISCRETION, "That amount is no longer owed.")
COUNT_GONE = RefusalReason(
    "count_replaced", TAKING_BACK, "That count has been withdrawn or replaced already."
)
PROMO_SHORT = RefusalReason("promo_short", PROMOTIONS, "The promotional drop holds only {balance}.")
SLIP_NOT_CANCELABLE = RefusalReason(
    "slip_stands", TAKING_BACK, "That is a waiver, or is canceled already."
)
NOT_A_SUMMARY = RefusalReason(
    "not_a_summary", NO_CARDS, "Only a summary of a hand is entered from video."
)
MAY_BE_LIVE = RefusalReason(
    "hand_running", NO_CARDS, "That hand may still be in play. Wait for the next."
)

EXCLUDED = RefusalReason("excluded", EXCLUSIONS, "This player cannot be seated. Call the floor.")
MAY_BE_EXCLUDED = RefusalReason(
    "excluded", EXCLUSIONS, "The floor has to check who this is, and has been asked to come."
)
ALERT_ANSWERED = RefusalReason("stale", EXCLUSIONS, "{name} has answered this already.")
BOTH_SEATED = RefusalReason(
    "already_seated", LISTS, "Both of them are in seats now, so they are two players."
)
SEAT_IS_ANOTHERS = RefusalReason(
    "seat_taken", LISTS, "Seat {seat} is {name}'s. Have the podium put that right."
)
CAME_FROM_A_SEAT = RefusalReason(
    "nothing_to_undo", LISTS, "This player came from another seat. Have the podium move them back."
)
ALREADY_SEATED = RefusalReason("already_seated", LISTS, "This player is in seat {seat} at {table}.")
ALREADY_LISTED = RefusalReason(
    "already_listed", LISTS, "This player is on the list for {game} already."
)
NO_LIST = RefusalReason("no_list", LISTS, "{table} is in no game that has a list.")
NO_FREE_SEAT = RefusalReason("no_free_seat", LISTS, "{table} has no such free seat.")
NOBODY_WAITS = RefusalReason("nobody_waits", LISTS, "Nobody who is here waits for {table}.")
STALE_WAIT = RefusalReason(
    "stale", LISTS, "Somebody has dealt with this player already. Look again."
)
IN_A_HAND = RefusalReason(
    "hand_running", LISTS, "The player is in a hand, in seat {seat} at {table}. Move them after it."
)
