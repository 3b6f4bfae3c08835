"""Defines refusals and house rules, and lists the ones that all games share."""

from typing import NamedTuple

from dealing.phrases import Money, Phrase


class Rule(NamedTuple):
    """A rule is one of the house rules, worded so that it can be read out at the table."""

    id: str
    text: str
    for_staff: bool = False
    """The rule is about keeping the record, and is left out of the players' rule book."""


class Chapter(NamedTuple):
    """A chapter of the rule book holds rules that several games share."""

    name: str
    title: Phrase
    rules: tuple[Rule, ...]


class Refusal(Exception):
    """A refusal rejects a command, with a code for programs, a rule, and what to do instead."""

    def __init__(self, code: str, rule: Rule, sentence: Phrase) -> None:
        self._code, self._rule, self._sentence = code, rule, sentence

    @property
    def code(self) -> str:
        return self._code

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def sentence(self) -> Phrase:
        return self._sentence

    def __str__(self) -> str:
        return self.sentence.render()


class RefusalReason(NamedTuple):
    """This is one reason to refuse. Calling it with the facts of a case returns the `Refusal`."""

    code: str
    rule: Rule
    template: str

    def __call__(self, **facts: object) -> Refusal:
        return Refusal(self.code, self.rule, Phrase(self.template, **facts))


ENDED_HANDS = Rule(
    "ended_hands",
    "A hand that has ended stays as it was recorded. The floor puts it right with a new entry.",
    for_staff=True,
)
TAKING_BACK = Rule(
    "taking_back",
    "A mistaken entry is taken back by a new one, and both stay in the history.",
    for_staff=True,
)
DEALT_IN = Rule("dealt_in", "Only the seats that were dealt in take part in a hand.")
HELD_POTS = Rule(
    "held_pots",
    "The floor may hold a disputed pot while later hands are dealt, and releases it by a ruling.",
)
CHIPS = Rule("chips", "Every amount is a whole number of the table's smallest chip.")
RULE_BOOK = (ENDED_HANDS, HELD_POTS, TAKING_BACK, DEALT_IN, CHIPS)

HAND_OVER = RefusalReason("hand_over", ENDED_HANDS, "This hand is over. Start the next one.")
HAND_RUNNING = RefusalReason(
    "hand_running", ENDED_HANDS, "A hand is running. Play it out or finish it as a summary first."
)
NOT_ENDED = RefusalReason(
    "hand_running", ENDED_HANDS, "This hand is still running. Rule on it instead."
)
NOT_WHOLE_CHIPS = RefusalReason(
    "bad_amount", CHIPS, "{amount} cannot be made of {chip} chips. Count it again."
)
MORE_THAN_HELD = RefusalReason(
    "bad_amount", HELD_POTS, "Only the {amount} that is held can be released."
)
ADJUSTED = RefusalReason(
    "nothing_to_retract", ENDED_HANDS, "The floor has adjusted this hand, so its end stands."
)
NO_SUCH_SEAT = RefusalReason(
    "no_such_seat", DEALT_IN, "Seat {seat} was not dealt in. This hand has {seats}."
)
NOTHING_TO_UNDO = RefusalReason(
    "nothing_to_undo", TAKING_BACK, "This hand has no command left to take back."
)
NOT_THAT_MANY = RefusalReason(
    "nothing_to_undo", TAKING_BACK, "Undo fewer commands: this hand has only {count} standing."
)
HAND_UNDER_WAY = RefusalReason(
    "hand_running", TAKING_BACK, "This hand is under way. Only the floor can call it off."
)
NOTHING_TO_RETRACT = RefusalReason(
    "nothing_to_retract",
    TAKING_BACK,
    "Only the end of the latest hand can be retracted, and not when the floor ended it.",
)


def check_whole_chips(amount: int, chip: int) -> None:
    if amount % chip:
        raise NOT_WHOLE_CHIPS(amount=Money(abs(amount)), chip=Money(chip))
