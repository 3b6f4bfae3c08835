"""Lists the questions that decide an error with the hole cards, the board or the blinds."""

from dealing.phrases import Phrase
from dealing.poker import guide
from dealing.poker.flop import rule_book as own
from dealing.poker.flop.rules import HoldemRules
from dealing.poker.guide import Step
from dealing.poker.rule_book import PREMATURE_CARD
from dealing.poker.standard_guide import if_substantial_action, standard_guide
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Topic

_DEAL_AGAIN = Verdict(
    Phrase("Finish the betting, reshuffle, and deal it again with no burn"), PREMATURE_CARD
)
_RIVER_FIRST = Verdict(
    Phrase("Finish the betting. Burn, and deal a new turn. Reshuffle for the river: no burn"),
    PREMATURE_CARD,
)
_WRONG_BURN = yes_or_no(
    Phrase("Has anybody acted on that street?"),
    yes=Verdict(Phrase("The board stands"), own.BURN_ERROR),
    no=yes_or_no(
        Phrase("Can the right cards be told?"),
        yes=Verdict(Phrase("Put the right cards on the board"), own.BURN_ERROR),
        no=Verdict(Phrase("Reshuffle, and deal that street again"), own.BURN_ERROR),
    ),
)
_BLINDS = Question(
    Phrase("What is it about?"),
    [
        (
            Phrase("A player missed the blinds"),
            Verdict(Phrase("The player posts, or waits for the big blind"), own.MISSED_BLINDS),
        ),
        (
            Phrase("A blind has left the table"),
            Verdict(Phrase("The big blind moves on, and the button may be dead"), own.DEAD_BUTTON),
        ),
        (
            Phrase("Who acts first heads-up"),
            Verdict(Phrase("The button before the flop, and the other after it"), own.OPENING),
        ),
    ],
)


def guide_for(rules: HoldemRules) -> dict[Topic, Question]:
    early_turn = _RIVER_FIRST if rules.early_board == "next_card_first" else _DEAL_AGAIN
    premature = Question(
        Phrase("Which came too early?"),
        [
            (Phrase("The flop"), _DEAL_AGAIN),
            (Phrase("The turn"), early_turn),
            (Phrase("The river"), _DEAL_AGAIN),
        ],
    )
    board_errors: list[tuple[Phrase, Step]] = [
        (Phrase("Dealt before the betting was over"), premature),
        (Phrase("No burn, or two"), _WRONG_BURN),
        (Phrase("A flop of four cards"), _four_card_flop(rules)),
    ]
    shared = standard_guide(
        rules,
        dealer_exposed=_dealer_exposed(rules),
        premature=premature,
        disputes=[(Phrase("The blinds"), _BLINDS)],
    )
    return {"board_error": Question(Phrase("What went wrong?"), board_errors), **shared}


def _dealer_exposed(rules: HoldemRules) -> Question:
    on_the_deal = yes_or_no(
        Phrase("Was it the hand's first or second card, or are two exposed?"),
        yes=guide.MISDEAL._replace(rule=own.DEALER_EXPOSED),
        no=Verdict(Phrase("Replace the card, and use it as the burn"), own.DEALER_EXPOSED),
    )
    plays = Verdict(Phrase("The exposed card plays"), own.DEALER_EXPOSED)
    return if_substantial_action(rules, yes=plays, no=on_the_deal)


def _four_card_flop(rules: HoldemRules) -> Verdict:
    if rules.four_card_flop == "reshuffled":
        return Verdict(Phrase("Reshuffle, and flop again with no burn"), own.FOUR_CARD_FLOP)
    return Verdict(Phrase("Mix the four, and pick one as the next burn"), own.FOUR_CARD_FLOP)
