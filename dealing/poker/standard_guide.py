"""Lists the questions that hold'em, Omaha and stud share, by the options of `StandardRules`."""

from dealing.phrases import Phrase
from dealing.poker import guide
from dealing.poker import rule_book as rule
from dealing.poker.guide import Step
from dealing.poker.rules import PokerRules
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

_ACTED_BEHIND = Phrase("Has anybody acted behind the player?")
_HELD = Verdict(Phrase("The player is held to the action"), rule.OUT_OF_TURN)
_FREE = Verdict(Phrase("The player is free to act"), rule.OUT_OF_TURN)
_FULL_CALL = Verdict(Phrase("The player must make up the call"), rule.UNDERCALL)
_TABLED_HAND = yes_or_no(
    Phrase("Were all its cards face up at the showdown?"),
    yes=yes_or_no(
        Phrase("Can the cards be established, by witnesses or the camera?"),
        yes=Verdict(Phrase("The tabled hand plays"), rule.TABLED_HAND),
        no=guide.DEAD._replace(rule=rule.TABLED_HAND),
    ),
    no=guide.RETRIEVAL,
)
_SHOWING = yes_or_no(
    Phrase("Did anybody bet on the last street?"),
    yes=guide.LAST_BETTOR_SHOWS,
    no=Verdict(Phrase("The first to act on that street shows first"), rule.SHOWDOWN),
)


def if_substantial_action(rules: PokerRules, *, yes: Step, no: Step) -> Question:
    """Return the questions that find out whether there has been substantial action."""
    if rules.substantial_action == "two_actions":
        return yes_or_no(Phrase("Have two players acted, apart from forced bets?"), yes=yes, no=no)
    with_chips = yes_or_no(Phrase("Did either of them put in chips?"), yes=yes, no=no)
    return Question(
        Phrase("How many players have acted, apart from forced bets?"),
        [(Phrase("None, or one"), no), (Phrase("Two"), with_chips), (Phrase("Three or more"), yes)],
    )


def misdeal_if_in_time(rules: PokerRules) -> Question:
    return if_substantial_action(rules, yes=guide.TOO_LATE, no=guide.MISDEAL)


def standard_guide(
    rules: PokerRules, *, dealer_exposed: Step, premature: Step, disputes: list[tuple[Phrase, Step]]
) -> dict[Topic, Question]:
    """Return a guide, with a variant's own steps for an exposed card, an early one and disputes."""
    wrong_seat = guide.MISDEAL._replace(rule=rule.WRONG_BUTTON)
    shared_disputes: list[tuple[Phrase, Step]] = [
        (Phrase("A short all-in"), _short_all_in(rules)),
        (Phrase("Who shows first"), _SHOWING),
        (Phrase("Which hand wins"), guide.CARDS_SPEAK),
        (Phrase("An odd chip"), Verdict(Phrase("The odd chip goes by the rule"), rule.POTS)),
        (Phrase("Rabbit hunt"), guide.NO_RABBIT_HUNT),
        (Phrase("Chips found behind"), guide.FOUND_CHIPS),
    ]
    out_of_turn = [
        (Phrase("Acted out of turn"), _out_of_turn(rules)),
        (Phrase("Called with too few chips"), _undercall(rules)),
    ]
    return {
        "misdeal": _misdeal(rules),
        "mucked_hand": _TABLED_HAND,
        "exposed_card": guide.exposed_card(dealer_exposed),
        "out_of_turn": Question(Phrase("What did the player do?"), out_of_turn),
        "dispute": Question(Phrase("What is it about?"), [*shared_disputes, *disputes]),
        "stray_card": guide.stray_card(premature, misdeal_if_in_time(rules)),
        "wrong_button": if_substantial_action(rules, yes=guide.BUTTON_NEXT_HAND, no=wrong_seat),
        "unclear_bet": guide.UNCLEAR_BET,
        "player_left": guide.PLAYER_LEFT,
        "fouled_deck": guide.FOULED_DECK,
    }


def _misdeal(rules: PokerRules) -> Question:
    fouled = Phrase("Too late for a misdeal: that hand is dead, and its bets stay in")
    too_late = yes_or_no(
        Phrase("Does a player hold the wrong number of cards?"),
        yes=Verdict(fouled, rule.MISDEAL),
        no=guide.TOO_LATE,
    )
    return if_substantial_action(rules, yes=too_late, no=guide.MISDEAL)


def _out_of_turn(rules: PokerRules) -> Question:
    stands = yes_or_no(Phrase("Did a skipped player then bet or raise?"), yes=_FREE, no=_HELD)
    if rules.out_of_turn == "binds":
        folded = Verdict(Phrase("The fold stands"), rule.OUT_OF_TURN)
        return yes_or_no(Phrase("Was it a fold?"), yes=folded, no=stands)
    return yes_or_no(_ACTED_BEHIND, yes=stands, no=_FREE)


def _undercall(rules: PokerRules) -> Question:
    may_choose = Verdict(Phrase("The player may take the chips back, and choose"), rule.UNDERCALL)
    unaware = yes_or_no(Phrase("Had the player missed a raise?"), yes=may_choose, no=_FULL_CALL)
    question = yes_or_no(_ACTED_BEHIND, yes=_FULL_CALL, no=unaware)
    if rules.undercall == "withdrawn_if_unaware":
        return question
    asks = Phrase("Is it heads-up, or was it the street's first bet?")
    return yes_or_no(asks, yes=_FULL_CALL, no=question)


def _short_all_in(rules: PokerRules) -> Question:
    asks = Phrase("Since the player last acted, has the bet grown by a full raise?")
    if rules.is_limit:
        asks = Phrase("Since the player last acted, has the bet grown by half a bet?")
    may_raise = Verdict(Phrase("The player may raise"), rule.REOPENING)
    may_not = Verdict(Phrase("The player may only call or fold"), rule.REOPENING)
    has_acted = Phrase("Has the player who wants to raise acted on this street?")
    return yes_or_no(has_acted, yes=yes_or_no(asks, yes=may_raise, no=may_not), no=may_raise)
