"""Lists the rules that the scored games share, and the refusals that cite them."""

from dealing.refusals import RefusalReason, Rule

CARDS = Rule("deck", "Each card of the deck is there once. A fouled deck voids the round.")
TURNS = Rule("turn", "Play begins on the dealer's left, and goes clockwise.")
MISDEAL = Rule(
    "misdeal",
    "A misdeal can be declared before the first play. Nobody scores, the collection goes back, "
    "and the same player deals again.",
)
ILLEGAL_MOVES = Rule(
    "illegal_moves", "An illegal move is taken back, unless the floor lets it stand as played."
)
SCORES = Rule("scores", "The table keeps the score. Only the floor changes it, and says why.")
DEAD_HANDS = Rule(
    "dead_hands",
    "A player who leaves the table, or whose hand the floor fouls, is out of the round and scores "
    "nothing in it. Their cards are set aside, and the others play on while two are left.",
)

RULE_BOOK = (CARDS, TURNS, MISDEAL, ILLEGAL_MOVES, SCORES, DEAD_HANDS)

NOT_LAID_OUT = RefusalReason("wrong_phase", TURNS, "Nobody plays before the cards are turned up.")
LAID_OUT = RefusalReason("wrong_phase", TURNS, "The cards have been turned up, and play has begun.")
NOT_YOUR_TURN = RefusalReason("not_your_turn", TURNS, "It is seat {due}'s turn, not seat {seat}'s.")
NOT_IN_DECK = RefusalReason("not_in_deck", CARDS, "This game's deck does not have {card}.")
NAMED_TWICE = RefusalReason("duplicate_card", CARDS, "You named {card} twice.")
TOO_LATE = RefusalReason("too_late", MISDEAL, "Play has begun, so it is too late for a misdeal.")
IS_OUT = RefusalReason("hand_not_live", DEAD_HANDS, "Seat {seat} is out of this round.")
BELOW_ZERO = RefusalReason("bad_score", SCORES, "Seat {seat} has a score of only {score}.")
