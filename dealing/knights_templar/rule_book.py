"""Lists the house rules of Knights Templar, and the refusals that cite them."""

from dealing.refusals import RefusalReason, Rule
from dealing.scored import rule_book as shared

DEALING = Rule(
    "dealing",
    "The first dealer is drawn at random, and the deal passes left. Each player gets four cards, "
    "and the next is turned up. It has no power.",
)
MATCHING = Rule(
    "matching",
    "A card must have the clan in force or the top card's number. "
    "A player may draw instead, which ends the turn.",
)
ONES = Rule("ones", "After a 1, the next player loses a turn.")
TWOS = Rule(
    "twos",
    "After a 2, the next player owes two cards more than were owed. "
    "They draw them all, or pass the debt on with any 2.",
)
SEVENS = Rule("sevens", "Whoever plays a 7 names the clan in force. It must match like any card.")
TENS = Rule(
    "tens", "Other cards of its clan may follow a 10 in the same turn. Only the last has its power."
)
RESHUFFLING = Rule(
    "reshuffling",
    "When a card must be drawn from an empty stock, the pile but for its top card becomes the "
    "stock. If that runs out too, the debt is settled.",
)
WINNING = Rule("winning", "The first to lay their last card wins at once, whatever its power.")

RULE_BOOK = (
    *(DEALING, MATCHING, ONES, TWOS, SEVENS, TENS, RESHUFFLING, WINNING),
    *shared.RULE_BOOK,
)

IN_THE_PILE = RefusalReason("duplicate_card", shared.CARDS, "The pile already has {card}.")
NOT_ENOUGH_CARDS = RefusalReason("not_enough_cards", WINNING, "Seat {seat} holds only {count}.")
DOES_NOT_MATCH = RefusalReason(
    "does_not_match", MATCHING, "The card must be of the {clan}, or a {number}, and {card} is not."
)
MUST_ANSWER_TWO = RefusalReason(
    "must_answer_two", TWOS, "Seat {seat} owes {count} cards, and must draw them or play a 2."
)
BAD_RUN = RefusalReason("bad_run", TENS, "Only a 10 can be followed, and only by its own clan.")
CLAN_REQUIRED = RefusalReason("clan_required", SEVENS, "A 7 names the clan in force. Which is it?")
