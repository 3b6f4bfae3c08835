"""Lists the questions that decide each irregularity at a table that logs no cards."""

from dealing.mexican_poker import rule_book as own
from dealing.phrases import Phrase
from dealing.poker import guide
from dealing.poker import rule_book as rule
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

_TWO_ACTED = Phrase("Have two players acted, apart from the opening bet?")
_SECOND_STREET = Phrase("Is it still second street?")
_MISDEAL_IF_IN_TIME = yes_or_no(
    _SECOND_STREET,
    yes=yes_or_no(_TWO_ACTED, yes=guide.TOO_LATE, no=guide.MISDEAL),
    no=guide.TOO_LATE,
)
_BOUND = Verdict(Phrase("The player is held to the action"), rule.GESTURES)
_FREE = Verdict(Phrase("The player is free to act"), rule.GESTURES)

_GESTURE = yes_or_no(
    Phrase("Did it cause action behind the player?"),
    yes=_BOUND,
    no=yes_or_no(
        Phrase("Was it a call, in turn?"),
        yes=yes_or_no(Phrase("Had the player missed a raise?"), yes=_FREE, no=_BOUND),
        no=_FREE,
    ),
)
_JOKER = yes_or_no(
    Phrase("Was the joker due face down?"),
    yes=Verdict(Phrase("The joker is wild"), own.JOKER),
    no=Verdict(Phrase("The joker is an ace, or fills a straight or flush"), own.JOKER),
)
_SHOWING = yes_or_no(
    Phrase("Did anybody bet on fifth street?"),
    yes=guide.LAST_BETTOR_SHOWS,
    no=Verdict(Phrase("The first to check shows first, else the best board"), rule.SHOWDOWN),
)
_DEALER_EXPOSED = yes_or_no(
    Phrase("Has its player acted since?"),
    yes=guide.PLAYS_UP,
    no=Verdict(Phrase("The card plays up, and its player may declare all-in"), rule.DEALER_EXPOSED),
)
_WRONG_BUTTON = yes_or_no(
    Phrase("Is that hand still on second street?"),
    yes=yes_or_no(
        _TWO_ACTED, yes=guide.BUTTON_NEXT_HAND, no=guide.MISDEAL._replace(rule=rule.WRONG_BUTTON)
    ),
    no=guide.BUTTON_NEXT_HAND,
)

# A ruling names its answers by their positions, so new topics and answers go at the end.
GUIDE: dict[Topic, Question] = {
    "misdeal": _MISDEAL_IF_IN_TIME,
    "out_of_sequence": yes_or_no(
        _SECOND_STREET,
        yes=yes_or_no(
            _TWO_ACTED,
            yes=Verdict(
                Phrase("The deal stands, and missed hands are fouled"), own.OUT_OF_SEQUENCE
            ),
            no=guide.MISDEAL._replace(rule=own.OUT_OF_SEQUENCE),
        ),
        no=Verdict(Phrase("Cards go up to their seats, with no betting"), own.OUT_OF_SEQUENCE),
    ),
    "mucked_hand": guide.RETRIEVAL,
    "exposed_card": guide.exposed_card(_DEALER_EXPOSED),
    "fouled_deck": guide.FOULED_DECK,
    "dispute": Question(
        Phrase("What is it about?"),
        [
            (Phrase("Gesture or short chips"), _GESTURE),
            (Phrase("Joker"), _JOKER),
            (Phrase("Who shows first"), _SHOWING),
            (Phrase("Which hand wins"), guide.CARDS_SPEAK),
            (Phrase("Rabbit hunt"), guide.NO_RABBIT_HUNT),
            (Phrase("Chips found behind"), guide.FOUND_CHIPS),
            (Phrase("Short stub"), guide.SCRAMBLE),
        ],
    ),
    "stray_card": guide.stray_card(guide.DOES_NOT_PLAY, _MISDEAL_IF_IN_TIME),
    "wrong_button": _WRONG_BUTTON,
    "burn_error": guide.BURN_ERROR,
    "unclear_bet": guide.UNCLEAR_BET,
    "player_left": guide.PLAYER_LEFT,
}
