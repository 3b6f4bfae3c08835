"""Every refusal of the game, with its sentence. None names a card that might be face down."""

from dealing.mexican_poker import rule_book as rule
from dealing.refusals import HELD_POTS, Ground

NOT_IN_DECK = Ground(
    "not_in_deck",
    rule.DECK,
    "That card is not in the 41-card deck. If it is really there, call the floor.",
)
DUPLICATE_CARD = Ground(
    "duplicate_card",
    rule.DECK,
    "That card is already in this hand. Mend the mistyped one, or call the floor if there are two.",
)
CARD_MISMATCH = Ground(
    "card_mismatch",
    rule.CORRECTIONS,
    "Seat {seat}'s down card was entered as another card. Correct it first.",
)
CARD_REQUIRED = Ground("card_required", rule.DEALING, "Seat {seat}'s card lies face up. Name it.")
NO_SUCH_CARD = Ground(
    "no_such_card", rule.CORRECTIONS, "Seat {seat} has no card in position {position} yet."
)
NO_DOWN_CARD = Ground("no_down_card", rule.DEALING, "All of seat {seat}'s cards are up already.")
NO_CARD_DUE = Ground("wrong_phase", rule.DEALING, "No card is due now. {next}.")
NOT_NEXT_CARD = Ground("not_your_turn", rule.DEALING, "The next card is not seat {seat}'s. {next}.")
CANNOT_TURN_UP_NOW = Ground(
    "cannot_turn_up_now",
    rule.TURNING_UP,
    "A card can be turned up only between the betting and the next street's first card. {next}.",
)

NOT_BETTING = Ground("wrong_phase", rule.TURN, "There is no betting now. {next}.")
NOT_YOUR_TURN = Ground("not_your_turn", rule.TURN, "It is not seat {seat}'s turn. {next}.")
NO_BETTING_THIS_STREET = Ground(
    "no_betting_this_street",
    rule.OUT_OF_SEQUENCE,
    "Cards were out of sequence, so nobody bets on this street. {next}.",
)
MUST_OPEN = Ground(
    "must_open", rule.OPENING, "Seat {seat} has the high card and must open for {amounts}."
)
MUST_OPEN_OR_FOLD = Ground(
    "must_open",
    rule.OPENING,
    "The high card cannot bet, so seat {seat} must open for {amounts}, or fold.",
)
FACING_A_BET = Ground(
    "facing_a_bet", rule.MATCHING, "Seat {seat} cannot check: it is {amount} to call."
)
NOTHING_TO_CALL = Ground(
    "nothing_to_call", rule.MATCHING, "Seat {seat} has nothing to call. Check or bet."
)
WRONG_SIZE = Ground("bad_amount", rule.LIMITS, "Seat {seat} can make it {amounts}, not {amount}.")
TOO_SMALL = Ground("bad_amount", rule.NO_LIMIT, "Seat {seat} must make it {amounts}, not {amount}.")
NOTHING_ADDED = Ground(
    "bad_amount",
    rule.TABLE_STAKES,
    "Give seat {seat}'s total for this street, which must be more than its {amount} so far.",
)
NOT_THE_STACK = Ground(
    "bad_amount",
    rule.TABLE_STAKES,
    "By the count, seat {seat} is all-in for {amount}. Recount the stack if that is wrong.",
)
NOT_ENOUGH_CHIPS = Ground(
    "not_enough_chips",
    rule.TABLE_STAKES,
    "Seat {seat} can make it {amount} at most. Recount the stack if that is wrong.",
)
BETTING_CAPPED = Ground(
    "betting_capped", rule.CAP, "The betting is capped. Seat {seat} may call or fold."
)
BETTING_NOT_REOPENED = Ground(
    "betting_not_reopened",
    rule.REOPENING,
    "The betting has not been reopened. Seat {seat} may call or fold.",
)
HELD_TO_ACTION = Ground(
    "held_to_action", rule.GESTURES, "Seat {seat} is held to what it indicated, and must {action}."
)

NOT_SHOWDOWN = Ground("wrong_phase", rule.SHOWDOWN, "It is not the showdown. {next}.")
CARDS_SPEAK = Ground(
    "cards_speak", rule.CARDS_SPEAK, "Seat {seat}'s hand is face up and plays. {next}."
)
NOT_SETTLING = Ground("wrong_phase", rule.POTS, "The hand has no winner yet. {next}.")
NOTHING_TO_HOLD = Ground(
    "wrong_phase", HELD_POTS, "A pot can be held once the betting is over. {next}."
)
NOT_THE_POTS = Ground(
    "bad_amount", rule.POTS, "What was paid comes to {paid}, but the pots hold {amount}."
)
PAID_DIFFERS = Ground("paid_differs", rule.POTS, "The pots were paid otherwise than the cards say.")

HAND_NOT_LIVE = Ground(
    "hand_not_live", rule.DEAD_HANDS, "Seat {seat}'s hand is dead. Only the floor can retrieve it."
)
LAST_LIVE_HAND = Ground(
    "last_live_hand", rule.DEAD_HANDS, "That would leave no live hand. Push the pot, or void it."
)
HAND_IS_LIVE = Ground("hand_is_live", rule.RETRIEVAL, "Seat {seat}'s hand is live. Play on.")
TOO_LATE_TO_RETRIEVE = Ground(
    "too_late",
    rule.RETRIEVAL,
    "Cards have moved since seat {seat}'s hand died, so it is too late to retrieve it.",
)
TOO_LATE_FOR_MISDEAL = Ground(
    "too_late", rule.MISDEAL, "Two players have acted, so it is too late for a misdeal. Play on."
)
STREET_IS_PAST = Ground(
    "too_late", rule.OUT_OF_SEQUENCE, "Play has moved on from street {street}, so its deal stands."
)
PAST_SECOND_STREET = Ground(
    "too_late", rule.MISDEAL, "Third street has begun, so it is too late for a misdeal. Play on."
)
STREET_NOT_REACHED = Ground(
    "wrong_phase", rule.OUT_OF_SEQUENCE, "Street {street} has not been reached. {next}."
)
CANNOT_DECLARE_ALL_IN = Ground(
    "cannot_declare_all_in",
    rule.DEALER_EXPOSED,
    "Seat {seat} cannot declare all-in: that is open only from the dealer exposing its card "
    "until its next action.",
)
NOTHING_SHOWN = Ground(
    "nothing_shown", rule.SHOW_ONE, "Seat {seat} is not recorded as showing its cards to anyone."
)
NO_WINNER_YET = Ground("no_winner_yet", rule.SHOW_ONE, "Ask again when the hand has a winner.")
NO_RABBIT_HUNTING = Ground(
    "no_rabbit_hunting", rule.RABBIT_HUNTING, "No rabbit hunting: the stub and discards stay down."
)
