"""Why a table turns a request down, whatever its game."""

from dealing.refusals import CHIPS, Ground, Rule
from dealing.words import Phrase


class ForbiddenError(Exception):
    def __init__(self, sentence: Phrase) -> None:
        super().__init__(sentence.say())
        self.sentence = sentence


SEATING = Rule("seating", "A seat holds one player. Changes of seating apply from the next hand.")
STARTING = Rule(
    "starting", "A hand is dealt to the seated players who are not sitting out and can pay."
)
ONE_STORY = Rule("one_story", "A command applies only to the table as its sender saw it.")
RULE_BOOK = (SEATING, STARTING, ONE_STORY)

SEAT_TAKEN = Ground("seat_taken", SEATING, "Seat {seat} is taken. Stand that player up first.")
EMPTY_SEAT = Ground("no_such_seat", SEATING, "Nobody sits in seat {seat}.")
STACK_TOO_LARGE = Ground("bad_amount", CHIPS, "A stack cannot be counted beyond {amount}.")
NOT_ENOUGH_PLAYERS = Ground(
    "not_enough_players",
    STARTING,
    "A hand needs {least} players who are sitting in and can pay, and the table has {count}.",
)
TOO_MANY_PLAYERS = Ground(
    "too_many_players",
    STARTING,
    "At most {most} can be dealt in, and {count} are sitting in. Have somebody sit out.",
)
NO_SCORE = Ground("no_score", SEATING, "This game keeps no score.")
NO_HAND = Ground("no_hand", STARTING, "No hand has been dealt yet. Start one.")
HAND_TOO_LONG = Ground(
    "hand_too_long", STARTING, "This hand holds {count} commands. Finish it as a summary."
)
TABLE_MOVED_ON = Ground(
    "stale", ONE_STORY, "The table has changed since you last saw it. Look again, then resend."
)
ANOTHER_HAND = Ground(
    "stale", ONE_STORY, "That was meant for another hand than the table's latest one."
)
