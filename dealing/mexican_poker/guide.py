"""Lists the questions that decide each irregularity at a table that logs no cards."""

from dealing.commands import Misdeal, Void
from dealing.mexican_poker import rule_book as rule
from dealing.phrases import Phrase
from dealing.refusals import Rule
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

_TWO_ACTED = Phrase("Have two players acted, apart from the opening bet?")
_SECOND_STREET = Phrase("Is it still second street?")
_MISDEAL = Verdict(Phrase("Misdeal"), rule.MISDEAL, Misdeal())
_TOO_LATE = Verdict(Phrase("Too late for a misdeal: play stands"), rule.MISDEAL)
_MISDEAL_IF_IN_TIME = yes_or_no(
    _SECOND_STREET, yes=yes_or_no(_TWO_ACTED, yes=_TOO_LATE, no=_MISDEAL), no=_TOO_LATE
)
_DEAD = Verdict(Phrase("The hand is dead"), rule.DEAD_HANDS)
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
    yes=Verdict(Phrase("The joker is wild"), rule.JOKER),
    no=Verdict(Phrase("The joker is an ace, or fills a straight or flush"), rule.JOKER),
)
_SHOWING = yes_or_no(
    Phrase("Did anybody bet on fifth street?"),
    yes=Verdict(Phrase("The last to bet or raise shows first"), rule.SHOWDOWN),
    no=Verdict(Phrase("The first to check shows first, else the best board"), rule.SHOWDOWN),
)
_FLASHED = yes_or_no(
    Phrase("Does the hand have a winner yet?"),
    yes=Verdict(Phrase("Show one, show all"), rule.SHOW_ONE),
    no=Verdict(Phrase("The cards are shown once there is a winner"), rule.SHOW_ONE),
)
_DEALER_EXPOSED = yes_or_no(
    Phrase("Has its player acted since?"),
    yes=Verdict(Phrase("The card plays up, and the next comes down"), rule.DEALER_EXPOSED),
    no=Verdict(Phrase("The card plays up, and its player may declare all-in"), rule.DEALER_EXPOSED),
)
_PLAYER_EXPOSED = Verdict(Phrase("The card plays on as a down card"), rule.PLAYER_EXPOSED)
_STRAY_CARD = Question(
    Phrase("Which kind of card?"),
    [
        (
            Phrase("Card dealt too early"),
            Verdict(Phrase("It does not play: finish the betting"), rule.PREMATURE_CARD),
        ),
        (
            Phrase("Boxed card"),
            yes_or_no(
                Phrase("Is it the second boxed card of this hand?"),
                yes=Verdict(Phrase("Void hand"), rule.BOXED_CARD, Void()),
                no=Verdict(Phrase("The next card replaces it"), rule.BOXED_CARD),
            ),
        ),
        (
            Phrase("Extra card"),
            yes_or_no(
                Phrase("Was it just one card too many?"),
                yes=Verdict(Phrase("It becomes the burn card"), rule.EXTRA_CARD),
                no=_MISDEAL_IF_IN_TIME,
            ),
        ),
        (
            Phrase("Card to an empty seat"),
            Verdict(Phrase("It is set aside, and the deal goes on"), rule.WRONG_SEAT),
        ),
    ],
)
_BUTTON_NEXT_HAND = Verdict(
    Phrase("The deal stands: correct the button for the next hand"), rule.WRONG_BUTTON
)
_WRONG_BUTTON = yes_or_no(
    Phrase("Is that hand still on second street?"),
    yes=yes_or_no(_TWO_ACTED, yes=_BUTTON_NEXT_HAND, no=_MISDEAL._replace(rule=rule.WRONG_BUTTON)),
    no=_BUTTON_NEXT_HAND,
)
_BURN_ERROR = yes_or_no(
    Phrase("Has anybody acted on that street?"),
    yes=Verdict(Phrase("The cards stand"), rule.BURN_ERROR),
    no=Verdict(Phrase("The cards are moved to the right seats"), rule.BURN_ERROR),
)


def _call_unless_announced(cited: Rule) -> Question:
    return yes_or_no(
        Phrase("Did the player announce a raise first?"),
        yes=Verdict(Phrase("The raise stands"), cited),
        no=Verdict(Phrase("It is a call"), cited),
    )


_UNCLEAR_BET = Question(
    Phrase("What did the player do?"),
    [
        (Phrase("String raise"), _call_unless_announced(rule.STRING_RAISE)),
        (Phrase("One large chip"), _call_unless_announced(rule.LARGE_CHIP)),
    ],
)
_PLAYER_LEFT = yes_or_no(
    Phrase("Is the hand all-in, face up at the showdown, or the last one live?"),
    yes=Verdict(Phrase("The hand still plays"), rule.ABANDONED),
    no=_DEAD._replace(rule=rule.ABANDONED),
)
_FOUND_CHIPS = yes_or_no(
    Phrase("Were the chips part of the bet that was called?"),
    yes=Verdict(Phrase("Found chips play"), rule.FOUND_CHIPS),
    no=Verdict(Phrase("Found chips do not play"), rule.FOUND_CHIPS),
)

# A ruling names its answers by their positions, so new topics and answers go at the end.
GUIDE: dict[Topic, Question] = {
    "misdeal": _MISDEAL_IF_IN_TIME,
    "out_of_sequence": yes_or_no(
        _SECOND_STREET,
        yes=yes_or_no(
            _TWO_ACTED,
            yes=Verdict(
                Phrase("The deal stands, and missed hands are fouled"), rule.OUT_OF_SEQUENCE
            ),
            no=_MISDEAL._replace(rule=rule.OUT_OF_SEQUENCE),
        ),
        no=Verdict(Phrase("Cards go up to their seats, with no betting"), rule.OUT_OF_SEQUENCE),
    ),
    "mucked_hand": yes_or_no(
        Phrase("Has a card been dealt, moved, turned up or shown since?"),
        yes=_DEAD,
        no=yes_or_no(
            Phrase("Can the cards be identified?"),
            yes=Verdict(Phrase("Hand retrieved"), rule.RETRIEVAL),
            no=_DEAD,
        ),
    ),
    "exposed_card": Question(
        Phrase("Who exposed it?"),
        [
            (Phrase("The dealer"), _DEALER_EXPOSED),
            (Phrase("Its player, to the table"), _PLAYER_EXPOSED),
            (Phrase("Its player, to one other"), _FLASHED),
        ],
    ),
    "fouled_deck": yes_or_no(
        Phrase("Is a card there twice, or not of this deck?"),
        yes=Verdict(Phrase("Void hand"), rule.DECK, Void()),
        no=Verdict(Phrase("Play stands"), rule.DECK),
    ),
    "dispute": Question(
        Phrase("What is it about?"),
        [
            (Phrase("Gesture or short chips"), _GESTURE),
            (Phrase("Joker"), _JOKER),
            (Phrase("Who shows first"), _SHOWING),
            (Phrase("Which hand wins"), Verdict(Phrase("Cards speak"), rule.RANKING)),
            (Phrase("Rabbit hunt"), Verdict(Phrase("No rabbit hunt"), rule.RABBIT_HUNTING)),
            (Phrase("Chips found behind"), _FOUND_CHIPS),
            (Phrase("Short stub"), Verdict(Phrase("Scramble in the burn cards"), rule.SHORT_STUB)),
        ],
    ),
    "stray_card": _STRAY_CARD,
    "wrong_button": _WRONG_BUTTON,
    "burn_error": _BURN_ERROR,
    "unclear_bet": _UNCLEAR_BET,
    "player_left": _PLAYER_LEFT,
}
