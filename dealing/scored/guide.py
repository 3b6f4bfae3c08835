"""Lists the questions that decide each irregularity at a table that logs no cards."""

from dealing.commands import Misdeal, Void
from dealing.phrases import Phrase
from dealing.scored import rule_book as rule
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

GUIDE: dict[Topic, Question] = {
    "misdeal": yes_or_no(
        Phrase("Has anybody played?"),
        yes=Verdict(Phrase("Too late for a misdeal: play stands"), rule.MISDEAL),
        no=Verdict(Phrase("Misdeal"), rule.MISDEAL, Misdeal()),
    ),
    "illegal_move": yes_or_no(
        Phrase("Can the cards be put back as they were?"),
        yes=Verdict(Phrase("Move taken back"), rule.ILLEGAL_MOVES),
        no=Verdict(Phrase("Move stands as played"), rule.ILLEGAL_MOVES),
    ),
    "fouled_deck": yes_or_no(
        Phrase("Is a card there twice, or not of this deck?"),
        yes=Verdict(Phrase("Void hand"), rule.CARDS, Void()),
        no=Verdict(Phrase("Play stands"), rule.CARDS),
    ),
    "player_left": yes_or_no(
        Phrase("Are two or more players left?"),
        yes=Verdict(Phrase("The others play on"), rule.DEAD_HANDS),
        no=Verdict(Phrase("The round is over"), rule.DEAD_HANDS),
    ),
}
