"""The rules that every table has, whatever its game, and the refusals that cite them."""

from dealing.phrases import Phrase
from dealing.refusals import CHIPS, RefusalReason, Rule


class ForbiddenError(Exception):
    """The sender has no permission to do this. The API answers 403."""

    def __init__(self, sentence: Phrase) -> None:
        super().__init__(sentence.render())
        self.sentence = sentence


SEATING = Rule("seating", "A seat holds one player. Changes of seating apply from the next hand.")
STARTING = Rule(
    "starting", "A hand is dealt to the seated players who are not sitting out and can pay."
)
ONE_STORY = Rule(
    "one_story", "A command applies only to the table as its sender saw it.", for_staff=True
)
COLLECTION = Rule(
    "collection",
    "The collection is a flat fee for a seat, a hand or half an hour, and never a share of the "
    "pot, even where the pot pays it. The floor may waive all or part of it, and says why.",
)
NO_CARDS = Rule(
    "recording",
    "The room decides whether cards are entered during live play. "
    "The floor may enter a hand afterward, from video.",
    for_staff=True,
)
BUY_IN = Rule(
    "buy_in",
    "A player buys in for no less than the game's least buy-in, and buys no chips that take the "
    "stack above the greatest. A player who is moved keeps the chips that they have.",
)
BUTTON = Rule(
    "button",
    "The button moves one player clockwise after each hand that stands. If it was wrong, the "
    "floor corrects it for the new hand.",
)

RULE_BOOK = (SEATING, STARTING, ONE_STORY, COLLECTION, NO_CARDS, BUY_IN, BUTTON)

SEAT_TAKEN = RefusalReason(
    "seat_taken", SEATING, "Seat {seat} is taken. Stand that player up first."
)
TOO_MANY_SEATS = RefusalReason("no_such_seat", SEATING, "This game has no seat beyond {most}.")
EMPTY_SEAT = RefusalReason("no_such_seat", SEATING, "Nobody sits in seat {seat}.")
ANOTHER_PLAYER = RefusalReason(
    "another_player", SEATING, "That was for the player who sat in seat {seat} before."
)
STACK_TOO_LARGE = RefusalReason("bad_amount", CHIPS, "A stack cannot be counted beyond {amount}.")
STACK_TOO_SHORT = RefusalReason("bad_amount", CHIPS, "Seat {seat} has only {amount}.")
NOTHING_OWED = RefusalReason("nothing_owed", CHIPS, "Seat {seat} owes nothing and is owed nothing.")
BUY_IN_TOO_SMALL = RefusalReason("bad_buy_in", BUY_IN, "The least buy-in is {amount}.")
BUY_IN_TOO_LARGE = RefusalReason(
    "bad_buy_in", BUY_IN, "A player may buy chips up to a stack of {amount}."
)
NOT_ENOUGH_PLAYERS = RefusalReason(
    "not_enough_players",
    STARTING,
    "A hand needs {least} players who are sitting in and can pay, and the table has {count}.",
)
TOO_MANY_PLAYERS = RefusalReason(
    "too_many_players",
    STARTING,
    "At most {most} can be dealt in, and {count} are sitting in. Have somebody sit out.",
)
NO_SCORE = RefusalReason("no_score", SEATING, "This game keeps no score.")
WERE_RESET = RefusalReason(
    "hand_over", STARTING, "The scores were reset. Start the next hand first."
)
TABLE_CLOSED = RefusalReason(
    "table_closed", SEATING, "This table is closed. The floor can open it."
)
ODD_STACK = RefusalReason(
    "bad_amount", CHIPS, "The smallest chip is now {chip}. Recount seat {seat}."
)
NO_TIME_CHARGE = RefusalReason("no_time_charge", COLLECTION, "No time charge is due at this table.")
ALREADY_CHARGED = RefusalReason("already_charged", COLLECTION, "This half hour has been paid for.")
TOURNAMENT_CHIPS = RefusalReason(
    "tournament", COLLECTION, "Tournament chips are not money, so their stacks are not counted."
)
CARDS_FORBIDDEN = RefusalReason(
    "cards_forbidden", NO_CARDS, "This room enters no cards during live play. Record a summary."
)
ONLY_ONE_HAND = RefusalReason(
    "video_only", NO_CARDS, "This screen only takes one hand, from video."
)
NO_HAND = RefusalReason("no_hand", STARTING, "No hand has been dealt yet. Start one.")
HAND_TOO_LONG = RefusalReason(
    "hand_too_long", STARTING, "This hand holds {count} commands. Finish it as a summary."
)
TABLE_MOVED_ON = RefusalReason(
    "stale", ONE_STORY, "The table has changed since you last saw it. Look again, then resend."
)
ANOTHER_HAND = RefusalReason(
    "stale", ONE_STORY, "That was meant for another hand than the table's latest one."
)
