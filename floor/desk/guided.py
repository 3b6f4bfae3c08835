"""Reaches a ruling on a hand with no cards recorded, by asking the floor a few questions."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from dealing.commands import Retract
from dealing.fields import Text, Unreadable, parse
from dealing.game import COMPLETE
from dealing.phrases import Phrase
from dealing.ui.guides import Question, Verdict, yes_or_no
from dealing.ui.ruling_options import Kind, Topic
from floor.models import Call
from floor.models.calls import REASONS
from tables.command_request import Envelope
from tables.commands import StartHand
from tables.history.writer import Applied, Writer
from tables.models import Hand
from tables.policy.decider import Decider

GUIDED = "guided"
_WAS_HAND_RECORDED = Phrase("Has the dealer touched the tablet for this hand?")
_AND_THE_NEXT = Phrase("Yes, and for the next hand too")
_LATER_HANDS = Phrase(
    "The fee stays, because later hands are recorded. To pay it back, make an adjustment."
)
_CANNOT_RETRACT = Phrase(
    "The fee stays, because this hand cannot be taken back. To pay it back, make an adjustment."
)


class GuidedRuling(NamedTuple):
    """The verdict that the floor's answers led to, and the command that it applied, if any."""

    kind: Kind
    facts: list[str]
    applied: Applied | None


def guide(decider: Decider, call: Call) -> Question | None:
    """Return the first question for this call, or None if the hand's record has the facts."""
    state = decider.state
    is_logged = state.effective_recording == "full" and not (
        call.hand and call.hand.recording == "summary"
    )
    is_same_game = call.hand is None or call.hand.game == state.game
    if is_logged or state.running_hand or call.appeal_of_id or not is_same_game:
        return None

    def adapt(step: Question | Verdict) -> Question | Verdict:
        if isinstance(step, Question):
            return step._replace(answers=[(label, adapt(then)) for label, then in step.answers])
        return _calling_off(step, decider, call) if step.calls_off else step

    questions = decider.game.guide_for(decider.rules)
    topics = [(REASONS[topic], adapt(first)) for topic, first in questions.items()]
    return Question(Phrase("What happened?"), topics)


def topics(decider: Decider) -> list[Topic]:
    return list(decider.game.guide_for(decider.rules))


def rule(writer: Writer, call: Call, command: dict[str, Any]) -> GuidedRuling:
    """Follow the floor's answers to their verdict, and call the hand off if it says so."""
    writer.check_not_stale(Envelope(after=parse(command, Envelope).after))
    answers = parse(command.get("answers"), list[int])
    facts = []
    step: Question | Verdict | None = guide(writer.decider, call)
    for answer in answers:
        if not (isinstance(step, Question) and 0 <= answer < len(step.answers)):
            break
        label, then = step.answers[answer]
        facts.append(f"{step.asks} {label}.")
        step = then
    if not isinstance(step, Verdict) or len(facts) < len(answers):
        raise Unreadable("Do not lead to a ruling of this call's guide", "command.answers")
    facts += [str(step.fee_stays)] if step.fee_stays else []
    kind = Kind(step.title, topics(writer.decider)[answers[0]], step.rule)
    applied = None
    if step.calls_off:
        if not isinstance(step.calls_off, Retract):
            writer.apply(StartHand())
        ending = replace(step.calls_off, reason=Text(command["reason"]))
        (applied,) = writer.apply(ending, as_ruling=True)
    return GuidedRuling(kind, facts[1:], applied)


def _calling_off(verdict: Verdict, decider: Decider, call: Call) -> Question | Verdict:
    """Fit a verdict to this table, where the hand to call off may be recorded already.

    The dealer may touch the tablet for it before calling the floor, or while waiting.
    """
    latest = decider.state.hand
    hands_since = Hand.objects.dealt().filter(table=call.table, pk__gt=call.hand_id or 0).count()
    too_late = verdict._replace(calls_off=None, fee_stays=_LATER_HANDS)
    if call.late or hands_since > 1:
        return too_late
    unrecorded = verdict._replace(calls_off=None) if decider.start_refusal() else verdict
    if not (latest and latest.result and latest.result["phase"] == COMPLETE):
        return unrecorded
    if latest.was_one_touch and decider.allows(Retract()):
        recorded = verdict._replace(calls_off=Retract())
    else:
        recorded = verdict._replace(calls_off=None, fee_stays=_CANNOT_RETRACT)
    question = yes_or_no(_WAS_HAND_RECORDED, yes=recorded, no=unrecorded)
    if hands_since and call.hand:  # the touch since the call was for this hand, or for the next
        return question._replace(answers=[*question.answers, (_AND_THE_NEXT, too_late)])
    return question
