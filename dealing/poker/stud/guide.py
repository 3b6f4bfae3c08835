"""Lists the questions that decide an error of the deal in stud."""

from dealing.phrases import Phrase
from dealing.poker import guide
from dealing.poker import rule_book as rule
from dealing.poker.guide import Step
from dealing.poker.standard_guide import if_substantial_action, standard_guide
from dealing.poker.stud.rule_book import OPEN_PAIR, OPENING
from dealing.poker.stud.rules import SevenCardStudRules, StudRules
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

_PLAYS = Verdict(Phrase("The exposed card plays"), rule.DEALER_EXPOSED)
_BRING_IN = Verdict(Phrase("The lowest up card, by rank and then suit"), OPENING)


def stud_guide(
    rules: StudRules, dealer_exposed: Step = _PLAYS, *disputes: tuple[Phrase, Step]
) -> dict[Topic, Question]:
    shared = standard_guide(
        rules,
        dealer_exposed=dealer_exposed,
        premature=guide.DOES_NOT_PLAY,
        disputes=[(Phrase("Who brings it in"), _BRING_IN), *disputes],
    )
    wrong_seat = if_substantial_action(
        rules,
        yes=guide.TOO_LATE._replace(rule=rule.WRONG_BUTTON),
        no=guide.MISDEAL._replace(rule=rule.WRONG_BUTTON),
    )
    return shared | {"wrong_button": wrong_seat, "burn_error": guide.BURN_ERROR}


def seven_card_guide(rules: SevenCardStudRules) -> dict[Topic, Question]:
    either = Verdict(Phrase("The small or the big bet"), OPEN_PAIR)
    small = Verdict(Phrase("Only the small bet"), OPEN_PAIR)
    return stud_guide(
        rules,
        _dealer_exposed(rules),
        (Phrase("An open pair"), either if rules.has_open_pair else small),
        (Phrase("Short stub"), _short_stub(rules)),
    )


def _dealer_exposed(rules: SevenCardStudRules) -> Question:
    plays_up = guide.PLAYS_UP
    may_declare = Phrase("The card plays up, and its player may declare all-in")
    last = yes_or_no(
        Phrase("Has its player acted since?"),
        yes=_PLAYS,
        no=Verdict(may_declare, rule.DEALER_EXPOSED),
    )
    if rules.exposed_last_card == "replaced":
        replaced = Verdict(Phrase("The card is replaced"), rule.DEALER_EXPOSED)
        last = if_substantial_action(rules, yes=_PLAYS, no=replaced)
    return Question(
        Phrase("When was it exposed?"),
        [
            (Phrase("On the first deal"), plays_up),
            (Phrase("As the last card"), last),
            (Phrase("In between"), _PLAYS),
        ],
    )


def _short_stub(rules: SevenCardStudRules) -> Step:
    if rules.short_stub == "discards":
        return Verdict(Phrase("Scramble in the burn cards and the discards"), rule.SHORT_STUB)
    return yes_or_no(
        Phrase("With the burn cards, is there a card for each player, and two more?"),
        yes=guide.SCRAMBLE,
        no=Verdict(Phrase("Deal one community card"), rule.SHORT_STUB),
    )
