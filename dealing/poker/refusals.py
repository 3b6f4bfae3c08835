"""Lists poker's refusals. None of them names a card that might be face down."""

from dealing.poker import rule_book as rule
from dealing.refusals import HELD_POTS, RefusalReason

NOT_IN_DECK = RefusalReason(
    "not_in_deck",
    rule.DECK,
    "That card is not in the {count}-card deck. If it is really there, call the floor.",
)
DUPLICATE_CARD = RefusalReason(
    "duplicate_card",
    rule.DECK,
    "That card is already in this hand. Mend the mistyped one, or call the floor if there are two.",
)
CARD_MISMATCH = RefusalReason(
    "card_mismatch",
    rule.CORRECTIONS,
    "Seat {seat}'s down card was entered as another card. Correct it first.",
)
CARD_REQUIRED = RefusalReason(
    "card_required", rule.DEALING, "Seat {seat}'s card lies face up. Name it."
)
NO_SUCH_CARD = RefusalReason(
    "no_such_card", rule.CORRECTIONS, "Seat {seat} has no card in position {position} yet."
)
NO_DOWN_CARD = RefusalReason(
    "no_down_card", rule.DEALING, "All of seat {seat}'s cards are up already."
)
NO_CARD_DUE = RefusalReason("wrong_phase", rule.DEALING, "No card is due now. {next}.")
NOT_NEXT_CARD = RefusalReason(
    "not_your_turn", rule.DEALING, "The next card is not seat {seat}'s. {next}."
)
BOARD_CARD_REQUIRED = RefusalReason(
    "card_required", rule.DEALING, "A card on the board lies face up. Name it."
)
NO_DOWN_CARD_DUE = RefusalReason("wrong_phase", rule.DEALING, "No down card is due now. {next}.")
WRONG_DOWN_CARD_COUNT = RefusalReason(
    "bad_cards", rule.DEALING, "Name all {count} down cards that are due, or none."
)
NO_BOARD_CARD_DUE = RefusalReason(
    "wrong_phase",
    rule.PREMATURE_CARD,
    "No board card is due. If one is out, record it as dealt too early. {next}.",
)

NOT_BETTING = RefusalReason("wrong_phase", rule.TURN, "There is no betting now. {next}.")
NOT_YOUR_TURN = RefusalReason("not_your_turn", rule.TURN, "It is not seat {seat}'s turn. {next}.")
MUST_OPEN = RefusalReason(
    "must_open", rule.OPENING, "Seat {seat} has the high card and must open for {amounts}."
)
MUST_OPEN_OR_FOLD = RefusalReason(
    "must_open",
    rule.OPENING,
    "The high card cannot bet, so seat {seat} must open for {amounts}, or fold.",
)
MUST_BRING_IN = RefusalReason(
    "must_open", rule.OPENING, "Seat {seat} has the low card and must open for {amounts}."
)
MUST_BRING_IN_OR_FOLD = RefusalReason(
    "must_open",
    rule.OPENING,
    "The low card cannot bet, so seat {seat} must open for {amounts}, or fold.",
)
NO_BRING_IN_DUE = RefusalReason("wrong_phase", rule.OPENING, "No bring-in is due. {next}.")
CANNOT_STRADDLE = RefusalReason(
    "cannot_straddle", rule.OPENING, "Seat {seat} cannot straddle at this table."
)
TOO_LATE_TO_STRADDLE = RefusalReason(
    "too_late", rule.OPENING, "A straddle is posted before the cards are dealt."
)
WRONG_STRADDLE = RefusalReason("bad_amount", rule.OPENING, "A straddle is {amount}.")
FACING_A_BET = RefusalReason(
    "facing_a_bet", rule.MATCHING, "Seat {seat} cannot check: it is {amount} to call."
)
NOTHING_TO_CALL = RefusalReason(
    "nothing_to_call", rule.MATCHING, "Seat {seat} has nothing to call. Check or bet."
)
WRONG_SIZE = RefusalReason(
    "bad_amount", rule.LIMITS, "Seat {seat} can make it {amounts}, not {amount}."
)
TOO_SMALL = RefusalReason(
    "bad_amount", rule.NO_LIMIT, "Seat {seat} must make it {amounts}, not {amount}."
)
OUTSIDE_THE_POT_LIMIT = RefusalReason(
    "bad_amount", rule.POT_LIMIT, "Seat {seat} can make it {amounts}, not {amount}."
)
NOTHING_ADDED = RefusalReason(
    "bad_amount",
    rule.TABLE_STAKES,
    "Give seat {seat}'s total for this street, which must be more than its {amount} so far.",
)
NOT_THE_STACK = RefusalReason(
    "bad_amount",
    rule.TABLE_STAKES,
    "By the count, seat {seat} is all-in for {amount}. Recount the stack if that is wrong.",
)
NOT_ENOUGH_CHIPS = RefusalReason(
    "not_enough_chips",
    rule.TABLE_STAKES,
    "Seat {seat} can make it {amount} at most. Recount the stack if that is wrong.",
)
BETTING_CAPPED = RefusalReason(
    "betting_capped", rule.CAP, "The betting is capped. Seat {seat} may call or fold."
)
BETTING_NOT_REOPENED = RefusalReason(
    "betting_not_reopened",
    rule.REOPENING,
    "The betting has not been reopened. Seat {seat} may call or fold.",
)
HELD_TO_ACTION = RefusalReason(
    "held_to_action", rule.GESTURES, "Seat {seat} is held to what it indicated, and must {action}."
)

NOT_SHOWDOWN = RefusalReason("wrong_phase", rule.SHOWDOWN, "It is not the showdown. {next}.")
CARDS_SPEAK = RefusalReason(
    "cards_speak", rule.CARDS_SPEAK, "Seat {seat}'s hand is face up and plays. {next}."
)
NOT_SETTLING = RefusalReason("wrong_phase", rule.POTS, "The hand has no winner yet. {next}.")
NOTHING_TO_HOLD = RefusalReason(
    "wrong_phase", HELD_POTS, "A pot can be held once the betting is over. {next}."
)
NOT_THE_POTS = RefusalReason(
    "bad_amount", rule.POTS, "What was paid comes to {paid}, but the pots hold {amount}."
)
PAID_DIFFERS = RefusalReason(
    "paid_differs", rule.POTS, "The pots were paid otherwise than the cards say."
)

HAND_NOT_LIVE = RefusalReason(
    "hand_not_live", rule.DEAD_HANDS, "Seat {seat}'s hand is dead. Only the floor can retrieve it."
)
LAST_LIVE_HAND = RefusalReason(
    "last_live_hand", rule.DEAD_HANDS, "That would leave no live hand. Push the pot, or void it."
)
HAND_IS_LIVE = RefusalReason("hand_is_live", rule.RETRIEVAL, "Seat {seat}'s hand is live. Play on.")
TOO_LATE_TO_RETRIEVE = RefusalReason(
    "too_late",
    rule.RETRIEVAL,
    "Cards have moved since seat {seat}'s hand died, so it is too late to retrieve it.",
)
TOO_LATE_FOR_MISDEAL = RefusalReason(
    "too_late", rule.MISDEAL, "Two players have acted, so it is too late for a misdeal. Play on."
)
PAST_THE_FIRST_STREET = RefusalReason(
    "too_late", rule.MISDEAL, "{street} has begun, so it is too late for a misdeal. Play on."
)
CANNOT_DECLARE_ALL_IN = RefusalReason(
    "cannot_declare_all_in",
    rule.DEALER_EXPOSED,
    "Seat {seat} cannot declare all-in: that is open only from the dealer exposing its card "
    "until its next action.",
)
NO_CHIPS_FOUND = RefusalReason(
    "no_chips_found",
    rule.FOUND_CHIPS,
    "No recount has found chips behind seat {seat} since the betting ended.",
)
NOTHING_SHOWN = RefusalReason(
    "nothing_shown", rule.SHOW_ONE, "Seat {seat} is not recorded as showing its cards to anyone."
)
NO_WINNER_YET = RefusalReason(
    "no_winner_yet", rule.SHOW_ONE, "Ask again when the hand has a winner."
)
NO_RABBIT_HUNTING = RefusalReason(
    "no_rabbit_hunting", rule.RABBIT_HUNTING, "No rabbit hunting: the stub and discards stay down."
)

NOT_FACE_UP = RefusalReason(
    "no_such_card", rule.CORRECTIONS, "That card is not face up on the table."
)
ALREADY_LOGGED = RefusalReason(
    "wrong_phase", rule.PICKING_UP, "This hand's log has begun. Catch it up instead."
)
NOBODY_IS_IN = RefusalReason("last_live_hand", rule.PICKING_UP, "Enter at least one live hand.")
BLIND_IS_OUT = RefusalReason(
    "bad_amount",
    rule.PICKING_UP,
    "Seat {seat} is due a blind. Enter its hand, or enter every bet, blinds included.",
)
WRONG_CARD_COUNT = RefusalReason(
    "bad_cards",
    rule.PICKING_UP,
    "On {street}, seat {seat} cannot have {count} cards, counting any that are down.",
)
WRONG_BOARD_COUNT = RefusalReason(
    "bad_cards", rule.PICKING_UP, "On {street}, the board cannot have {count} cards."
)
NO_SUCH_STREET = RefusalReason(
    "bad_cards", rule.PICKING_UP, "This game's streets are numbered {first} to {last}."
)
TOO_MANY_DOWN_CARDS = RefusalReason(
    "card_required", rule.DEALING, "Seat {seat} cannot have that many down cards."
)
BETS_BEFORE_THE_BOARD = RefusalReason(
    "bad_cards", rule.PICKING_UP, "The board is a card short, so the betting cannot have begun."
)
BETS_DURING_THE_DEAL = RefusalReason(
    "bad_cards", rule.PICKING_UP, "Seat {seat} is a card short, so the betting cannot have begun."
)
NOT_IN_THAT_POT = RefusalReason(
    "hand_not_live", rule.POTS, "Seat {seat} is out, so it contends for no pot."
)
IN_EVERY_POT = RefusalReason(
    "bad_pots", rule.POTS, "Seat {seat} is not all-in, so it contends for every pot."
)
POTS_TOO_SMALL = RefusalReason(
    "bad_amount", rule.PICKING_UP, "At least {amount} has gone into the pot, counting the antes."
)
CANNOT_BE_NEXT = RefusalReason("not_your_turn", rule.TURN, "Seat {seat} cannot be next to act.")
STILL_OWES = RefusalReason(
    "facing_a_bet",
    rule.MATCHING,
    "Seat {seat} has not matched the bet, so the betting is not over.",
)
STREET_WAS_LOGGED = RefusalReason(
    "too_late", rule.PICKING_UP, "The log has already reached {street}."
)
OTHER_CARDS_LOGGED = RefusalReason(
    "card_mismatch",
    rule.CORRECTIONS,
    "Seat {seat} was logged with other cards. Correct them first.",
)
OTHER_BOARD_LOGGED = RefusalReason(
    "card_mismatch", rule.CORRECTIONS, "The board was logged with other cards. Correct them first."
)
NOT_A_SUMMARY = RefusalReason(
    "wrong_phase", rule.SHOWDOWN, "A showdown is kept only with a hand that ended as a summary."
)
BAD_SHOWDOWN = RefusalReason("bad_cards", rule.SHOWDOWN, "{problem}")
