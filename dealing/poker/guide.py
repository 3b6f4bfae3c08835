"""Lists the questions, shared by poker variants, that decide an irregularity with no cards logged.

A ruling names its answers by their positions, so new topics and answers go at the end.
"""

from dealing.commands import Misdeal, Void
from dealing.phrases import Phrase
from dealing.poker import rule_book as rule
from dealing.refusals import Rule
from dealing.ui.guides import Question, Verdict, yes_or_no

Step = Question | Verdict

MISDEAL = Verdict(Phrase("Misdeal"), rule.MISDEAL, Misdeal())
TOO_LATE = Verdict(Phrase("Too late for a misdeal: play stands"), rule.MISDEAL)
DEAD = Verdict(Phrase("The hand is dead"), rule.DEAD_HANDS)
BUTTON_NEXT_HAND = Verdict(
    Phrase("The deal stands: correct the button for the next hand"), rule.WRONG_BUTTON
)
CARDS_SPEAK = Verdict(Phrase("Cards speak"), rule.RANKING)
NO_RABBIT_HUNT = Verdict(Phrase("No rabbit hunt"), rule.RABBIT_HUNTING)
DOES_NOT_PLAY = Verdict(Phrase("It does not play: finish the betting"), rule.PREMATURE_CARD)
LAST_BETTOR_SHOWS = Verdict(Phrase("The last to bet or raise shows first"), rule.SHOWDOWN)
PLAYS_UP = Verdict(Phrase("The card plays up, and the next comes down"), rule.DEALER_EXPOSED)
SCRAMBLE = Verdict(Phrase("Scramble in the burn cards"), rule.SHORT_STUB)
BURN_ERROR = yes_or_no(
    Phrase("Has anybody acted on that street?"),
    yes=Verdict(Phrase("The cards stand"), rule.BURN_ERROR),
    no=Verdict(Phrase("The cards are moved to the right seats"), rule.BURN_ERROR),
)
_FLASHED = yes_or_no(
    Phrase("Does the hand have a winner yet?"),
    yes=Verdict(Phrase("Show one, show all"), rule.SHOW_ONE),
    no=Verdict(Phrase("The cards are shown once there is a winner"), rule.SHOW_ONE),
)
_PLAYER_EXPOSED = Verdict(Phrase("The card plays on as a down card"), rule.PLAYER_EXPOSED)
RETRIEVAL = yes_or_no(
    Phrase("Has a card been dealt, moved, turned up or shown since?"),
    yes=DEAD,
    no=yes_or_no(
        Phrase("Can the cards be identified?"),
        yes=Verdict(Phrase("Hand retrieved"), rule.RETRIEVAL),
        no=DEAD,
    ),
)
FOULED_DECK = yes_or_no(
    Phrase("Is a card there twice, or not of this deck?"),
    yes=Verdict(Phrase("Void hand"), rule.DECK, Void()),
    no=Verdict(Phrase("Play stands"), rule.DECK),
)


def _call_unless_announced(cited: Rule) -> Question:
    return yes_or_no(
        Phrase("Did the player announce a raise first?"),
        yes=Verdict(Phrase("The raise stands"), cited),
        no=Verdict(Phrase("It is a call"), cited),
    )


UNCLEAR_BET = Question(
    Phrase("What did the player do?"),
    [
        (Phrase("String raise"), _call_unless_announced(rule.STRING_RAISE)),
        (Phrase("One large chip"), _call_unless_announced(rule.LARGE_CHIP)),
    ],
)
PLAYER_LEFT = yes_or_no(
    Phrase("Is the hand all-in, face up at the showdown, or the last one live?"),
    yes=Verdict(Phrase("The hand still plays"), rule.ABANDONED),
    no=DEAD._replace(rule=rule.ABANDONED),
)
FOUND_CHIPS = yes_or_no(
    Phrase("Were the chips part of the bet that was called?"),
    yes=Verdict(Phrase("Found chips play"), rule.FOUND_CHIPS),
    no=Verdict(Phrase("Found chips do not play"), rule.FOUND_CHIPS),
)


def exposed_card(by_the_dealer: Step) -> Question:
    return Question(
        Phrase("Who exposed it?"),
        [
            (Phrase("The dealer"), by_the_dealer),
            (Phrase("Its player, to the table"), _PLAYER_EXPOSED),
            (Phrase("Its player, to one other"), _FLASHED),
        ],
    )


def stray_card(premature: Step, misdeal_if_in_time: Step) -> Question:
    boxed = yes_or_no(
        Phrase("Is it the second boxed card of this hand?"),
        yes=Verdict(Phrase("Void hand"), rule.BOXED_CARD, Void()),
        no=Verdict(Phrase("The next card replaces it"), rule.BOXED_CARD),
    )
    extra = yes_or_no(
        Phrase("Was it just one card too many?"),
        yes=Verdict(Phrase("It becomes the burn card"), rule.EXTRA_CARD),
        no=misdeal_if_in_time,
    )
    set_aside = Verdict(Phrase("It is set aside, and the deal goes on"), rule.WRONG_SEAT)
    return Question(
        Phrase("Which kind of card?"),
        [
            (Phrase("Card dealt too early"), premature),
            (Phrase("Boxed card"), boxed),
            (Phrase("Extra card"), extra),
            (Phrase("Card to an empty seat"), set_aside),
        ],
    )
