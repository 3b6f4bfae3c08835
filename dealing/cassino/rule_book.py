"""Lists the house rules of Cassino, and the refusals that cite them."""

from dealing.refusals import RefusalReason, Rule
from dealing.scored import rule_book as shared

DEALING = Rule(
    "dealing",
    "Each player gets four cards, and four go face up on the table. Whenever hands are empty, "
    "each gets four more and the table none. The deal passes left after each round.",
)
CAPTURES = Rule(
    "captures",
    "A number card takes groups that each add up to it, and builds of its value. "
    "A face card takes one card of its rank. Nobody has to take all that they could.",
)
BUILDS = Rule(
    "builds",
    "A build is groups that each add up to its value, ten at most, and belongs to whoever last "
    "built on it. A single build can be raised; a multiple one keeps its value. None is split.",
)
MERGES = Rule(
    "merges",
    "Before playing, a player may move single builds together into one of their sum. "
    "They may then trail, and may not capture it in that turn.",
)
HOLDING = Rule("holding", "Whoever builds or merges must hold a card of the build's value.")
TRAILING = Rule(
    "trailing", "The owner of a build may not trail, but with their last card or after a merge."
)
SCORING = Rule(
    "scoring",
    "The last to capture gets what is left, which is no sweep. Each ace scores 1, the ten of "
    "diamonds 2, the two of spades 1, most cards 3 and most spades 1. A tie scores for nobody.",
)
WINNING = Rule(
    "winning",
    "After a round, the highest total wins if it has reached the target. On a tie, play goes on.",
)

RULE_BOOK = (
    *(DEALING, CAPTURES, BUILDS, MERGES, HOLDING, TRAILING, SCORING, WINNING),
    *shared.RULE_BOOK,
)

SEEN_BEFORE = RefusalReason("duplicate_card", shared.CARDS, "This round has already seen {card}.")
NO_CARDS = RefusalReason("not_your_turn", DEALING, "Seat {seat} has played its four cards.")
NOT_ON_TABLE = RefusalReason("not_on_table", CAPTURES, "The table does not have {card}.")
SPLIT_BUILD = RefusalReason("split_build", BUILDS, "The build of {value} goes whole or not at all.")
NOTHING_NAMED = RefusalReason("does_not_add_up", CAPTURES, "Name the table cards too.")
ONE_OF_ITS_RANK = RefusalReason(
    "does_not_add_up", CAPTURES, "A face card takes one card of its own rank."
)
NO_NUMBER = RefusalReason("does_not_add_up", CAPTURES, "A face card has no number to add up.")
NO_GROUPS = RefusalReason("does_not_add_up", CAPTURES, "These cards do not make groups of {value}.")
OTHER_VALUE = RefusalReason(
    "does_not_add_up", CAPTURES, "A build of {value} is taken only by a card of that value."
)
NO_BUILD = RefusalReason("does_not_add_up", BUILDS, "These cards do not make a build of {value}.")
OUT_OF_RANGE = RefusalReason(
    "does_not_add_up", BUILDS, "A build is worth 1 to 10, and not {value}."
)
KEEPS_ITS_VALUE = RefusalReason(
    "does_not_add_up", BUILDS, "A multiple build of {value} keeps its value."
)
NOT_SINGLE_BUILDS = RefusalReason(
    "does_not_add_up", MERGES, "Only two or more single builds can merge."
)
JUST_BUILT = RefusalReason("just_built", MERGES, "Seat {seat} merged that build in this very turn.")
MUST_NOT_TRAIL = RefusalReason(
    "must_not_trail", TRAILING, "Seat {seat} owns a build, so it must capture or build."
)
NO_CARD_LEFT = RefusalReason(
    "no_card_left_to_capture", HOLDING, "Seat {seat} would have no card left to take that build."
)
WITHOUT_CARD = RefusalReason(
    "build_without_card", HOLDING, "Seat {seat} built {value}, and had no card to take it."
)
