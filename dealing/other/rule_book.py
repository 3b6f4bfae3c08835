"""Lists the general rules that hold in any card game, and the questions that lead to each."""

from dealing.commands import Misdeal, Void
from dealing.phrases import Phrase
from dealing.refusals import Rule
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

MISDEALS = Rule(
    "misdeal",
    "A wrong deal is a misdeal until two players have acted. All money goes back, and the button "
    "stays. After that, the deal stands.",
)
DECK = Rule(
    "deck",
    "A card that is there twice, or is not of this deck, voids the hand. A missing card does not.",
)
DEAD_HANDS = Rule(
    "dead_hands",
    "A hand in the muck is dead. The floor may give it back if its cards can be identified and "
    "nobody has acted since.",
)
UNCLEAR_BETS = Rule(
    "unclear_bets",
    "A raise is made in one motion, or is announced first. A string raise, or one large chip "
    "without a word, is a call.",
)
RULE_BOOK = (MISDEALS, DECK, DEAD_HANDS, UNCLEAR_BETS)

_TWO_ACTED = Phrase("Have two players acted?")
_MISDEAL = Verdict(Phrase("Misdeal"), MISDEALS, Misdeal())
_DEAD = Verdict(Phrase("The hand is dead"), DEAD_HANDS)

# A ruling names its answers by their positions, so new topics and answers go at the end.
GUIDE: dict[Topic, Question] = {
    "misdeal": yes_or_no(
        _TWO_ACTED,
        yes=Verdict(Phrase("Too late for a misdeal: play stands"), MISDEALS),
        no=_MISDEAL,
    ),
    "wrong_button": yes_or_no(
        _TWO_ACTED,
        yes=Verdict(Phrase("The deal stands: correct the button for the next hand"), MISDEALS),
        no=_MISDEAL,
    ),
    "mucked_hand": yes_or_no(
        Phrase("Has anybody acted since?"),
        yes=_DEAD,
        no=yes_or_no(
            Phrase("Can the cards be identified?"),
            yes=Verdict(Phrase("Hand retrieved"), DEAD_HANDS),
            no=_DEAD,
        ),
    ),
    "unclear_bet": yes_or_no(
        Phrase("Did the player announce a raise first?"),
        yes=Verdict(Phrase("The raise stands"), UNCLEAR_BETS),
        no=Verdict(Phrase("It is a call"), UNCLEAR_BETS),
    ),
    "fouled_deck": yes_or_no(
        Phrase("Is a card there twice, or not of this deck?"),
        yes=Verdict(Phrase("Void hand"), DECK, Void()),
        no=Verdict(Phrase("Play stands"), DECK),
    ),
}
