"""Lists the rulings that are open on a call, and previews each one without recording anything."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from django.db import transaction

from dealing.commands import Adjust, Command, Retract, Undo, Void
from dealing.fields import Unreadable
from dealing.hand_runner import HandRunner
from dealing.money import adjustments
from dealing.phrases import Phrase
from dealing.refusals import TAKING_BACK, Rule
from dealing.ui.guides import Question, Verdict
from dealing.ui.ruling_options import Move, Option, Preview
from dealing.ui.taps import WHY_VOID, ask_for_reason, command_template
from floor import refusals
from floor.desk import conduct, guided, illegal_moves, routing, rulings
from floor.models import Call, Person, Ruling
from floor.records.hand_players import who_has_gone
from floor.records.rulings import MOVE_TAKEN_BACK, OVERTURN, PLAY_STANDS, situation_of
from floor.rule_book import RuleBook, own_number
from tables.commands import MoveButton
from tables.entries import Author
from tables.history.writer import Writer
from tables.models import Hand
from tables.policy.decider import Decider
from tables.policy.permissions import DEALT_IT
from tables.presenters.screen import ask_for_button
from tables.refusals import BUTTON
from tables.state.hand_log import HandLog, entries_of

MAX_PRECEDENTS = 5
_ABOUT_CONDUCT = ("conduct", "security")
_DEFAULT_REASONS = (
    Phrase("As the rule says"),
    Phrase("Seen by the dealer"),
    Phrase("Seen on camera"),
)
_STANDS = Option(
    "play_stands", Phrase("Play stands"), "dispute", refusals.DISCRETION, None, is_likely=True
)


class Desk:
    """What one floorperson sees and can choose for one call."""

    def __init__(self, call: Call, person: Person) -> None:
        self.call = call
        self.game = call.hand.game if call.hand else call.table.game
        self.contents = entries_of(call.hand) if call.hand else []
        self.log = HandLog.from_entries(self.contents) if call.hand else None
        self.runner = HandRunner.from_record(self.log.record()) if self.log else None
        self.decider = Decider.for_table(call.table)
        self.book = RuleBook(self.game, self.runner.rules if self.runner else self.decider.rules)
        self.questions = guided.guide(self.decider, call)
        latest = self.decider.state.hand
        self.is_latest = not self.log or bool(latest and latest.id == self.log.id)
        has_dealt = self.log and person.pk in self.log.dealers
        self.barred = DEALT_IT if has_dealt else routing.appeal_objection(person, call)

    def options(self) -> list[dict[str, Any]]:
        """Return the rulings that are open, the most likely first."""
        if self.barred or self.call.status not in Call.WAITING:
            return []
        on_play = map(self._present_option, sorted(self._options(), key=self._likelihood))
        return sorted([*self._on_conduct(), *on_play], key=lambda one: not one["relevant"])

    def guide(self) -> dict[str, Any] | None:
        """Return a tree of questions that lead to options, if the hand has no cards recorded.

        Its `start` is the first answer, if the call's reason has given it already.
        """
        is_open = not (self.barred or self.call.is_service) and self.call.status in Call.WAITING
        if not is_open or self.questions is None:
            return None
        topics = guided.topics(self.decider)
        reason = self.call.reason
        start = [i for i, topic in enumerate(topics) if topic == reason and topic != "dispute"]
        return self._present_step(self.questions, []) | {"start": start}

    def _present_step(self, step: Question | Verdict, answers: list[int]) -> dict[str, Any]:
        if isinstance(step, Question):
            then = (
                {"label": label} | self._present_step(following, [*answers, index])
                for index, (label, following) in enumerate(step.answers)
            )
            return {"asks": step.asks, "answers": list(then)}
        facts = [Phrase("All money goes back, and the button stays.")] if step.calls_off else []
        facts += [step.fee_stays] if step.fee_stays else []
        presented = self._present_option(
            Option(guided.GUIDED, step.title, "dispute", step.rule, None, facts)
        )
        command = {"type": guided.GUIDED, "answers": answers, "after": self.call.table.seq}
        return {"option": presented | {"command": command}}

    def precedents(self) -> list[Ruling]:
        """Return the room's latest rulings on the same topic at the same point of a hand."""
        call = self.call
        if call.appeal_of:
            situation, topic = call.appeal_of.situation, call.appeal_of.topic
        else:
            state = self.runner.state if self.runner and not self.questions else None
            situation, topic = situation_of(self.game, state), call.reason
        similar = Ruling.objects.filter(situation=situation, overturns=None)
        similar = similar.exclude(call=call.pk or 0)
        if topic not in ("", "dispute"):
            similar = similar.filter(topic=topic)
        else:
            similar = similar.exclude(topic__in=_ABOUT_CONDUCT)
        return list(similar.exclude(pk=call.appeal_of_id or 0).order_by("-pk")[:MAX_PRECEDENTS])

    def neighbors(self) -> tuple[Hand | None, Hand | None]:
        """Return the hands that were dealt before and after the call's, which it can turn to."""
        if self.call.hand is None or self.call.appeal_of:
            return None, None
        hands = Hand.objects.dealt().filter(table=self.call.table).order_by("number")
        number = self.call.hand.number
        return hands.filter(number__lt=number).last(), hands.filter(number__gt=number).first()

    def _likelihood(self, option: Option) -> tuple[bool, ...]:
        """Return a sort key. Letting play stand comes after the remedies that are as likely."""
        is_on_topic = option.topic == (self.call.reason or "dispute")
        is_likely = option.is_likely and is_on_topic
        stands = option.name == "play_stands"
        return not option.is_due, not is_likely, not (is_on_topic or stands), stands

    def _on_conduct(self) -> Iterator[dict[str, Any]]:
        """Yield the rulings on a player, which do not depend on where the hand is."""
        call = self.call
        is_asked_for = call.reason in _ABOUT_CONDUCT
        for option, visit in conduct.options(call) if is_asked_for or not call.pk else ():
            yield self._present_option(option) | {
                "relevant": is_asked_for,
                "command": {"type": option.name, "stay": visit and visit.stay},
                "player": visit and visit.name,
                "preview": None,
            }

    def _options(self) -> Iterator[Option]:
        found = list(self._game_options())
        if self.call.appeal_of:
            yield from self._appeal_options(self.call.appeal_of)
        else:
            cited = [o for o in found if o.name == "play_stands" and o.topic == self.call.reason]
            if not any(o.name == MOVE_TAKEN_BACK for o in found):
                yield cited[0] if cited else _STANDS
        yield from (option for option in found if option.name != "play_stands")
        if not self.call.appeal_of:
            yield from self._house_rules()

    def _house_rules(self) -> Iterator[Option]:
        for wording in self.book.own_rules():
            label = Phrase("House rule {number}", number=own_number(wording.rule))
            yield Option(wording.rule, label, "dispute", Rule(wording.rule, wording.english), None)

    def _game_options(self) -> Iterator[Option]:
        if (runner := self.runner) is None:
            return
        if self.is_latest:
            yield from self._latest_hand_options(runner)
        for option in runner.game.rulings(runner.state, adjustments.still_held(runner.result())):
            if self.is_latest or isinstance(option.command, Adjust | None):
                yield option
        if self.is_latest:
            yield from illegal_moves.options(runner, self.contents, self.call.entry)
        if runner.allows(Void()):
            label = Phrase("Void the hand")
            _, topic, rule = runner.game.ruling_kind(Void())
            yield Option("void", label, topic, rule, Void(), reasons=WHY_VOID)

    def _latest_hand_options(self, runner: HandRunner) -> Iterator[Option]:
        """Yield the rulings on a running hand's latest command, or on the next button."""
        state, step = self.decider.state, runner.step
        if not runner.has_ended and step.before:
            yield from runner.game.rulings_on_latest(step.before.state, step.command)
        elif runner.has_ended and state.button and state.stays and self.decider.shows_button:
            seats = sorted(state.stays)
            yield Option(
                "move_button",
                Phrase("Correct the button"),
                "wrong_button",
                BUTTON,
                MoveButton(seats[0]),
                [Phrase("The button is now at seat {seat}.", seat=state.button)],
                needs=["seat"],
                asks=[ask_for_button(seats)],
            )

    def _appeal_options(self, ruling: Ruling) -> Iterator[Option]:
        yield Option("uphold", Phrase("Uphold the ruling"), "dispute", refusals.APPEALS, None)
        if self.runner and self.log and ruling.command_entry in self.log.entries:
            index = self.log.entries.index(ruling.command_entry)
            since = list(takewhile(lambda step: step.index >= index, self.runner.standing()))
            if since and since[-1].index == index and self.runner.allows(undo := Undo(len(since))):
                fact = Phrase(
                    "Commands since then, taken back with it: {count}.", count=len(since) - 1
                )
                label = Phrase("Overturn it and take it back")
                yield Option("take_back", label, "dispute", TAKING_BACK, undo, [fact])
        fact = Phrase("This moves no card and no chip. An adjustment can follow.")
        label = Phrase("Overturn it for the record")
        yield Option(OVERTURN, label, "dispute", refusals.APPEALS, None, [fact])

    def _present_option(self, option: Option) -> dict[str, Any]:
        if option.command:
            command = command_template(option.command, *option.needs)
            if option.is_due:  # the record decides which rule applies, not the command alone
                command["rule"] = option.rule.id
            if option.replaces_latest:
                command["replaces_latest"] = True
        else:
            kind = option.name if option.name in rulings.WITHOUT_A_COMMAND else PLAY_STANDS
            command = {"type": kind, "rule": option.rule.id}
        if self.is_latest:
            command["after"] = self.call.table.seq
        if self.call.appeal_of:
            relevant = option.name in ("uphold", "take_back", OVERTURN)
        else:
            is_on_topic = option.topic == self.call.reason
            relevant = option.name == "play_stands" or option.is_due or is_on_topic
        return {
            "name": option.name,
            "label": option.label,
            "seat": option.seat,
            "relevant": relevant and option.name not in _RARELY_RELEVANT,
            "discretion": bool(option.command and option.command.override),
            "command": command,
            "rule": self.book.cite(option.rule.id)._asdict(),
            "facts": [*option.facts, *self._who_has_gone(option)],
            "asks": option.asks,
            "reasons": ask_for_reason(*option.reasons or _DEFAULT_REASONS).choices,
            "preview": None if option.needs else self._preview(option),
        }

    def _who_has_gone(self, option: Option) -> list[Phrase]:
        """Name the players whom a release could pay, and who are no longer in their seats."""
        if not (isinstance(option.command, Adjust) and self.call.hand_id):
            return []
        is_for_any_seat = bool(option.needs)
        return who_has_gone(self.call.hand_id, None if is_for_any_seat else option.command.amounts)

    def _preview(self, option: Option) -> dict[str, Any] | None:
        command = option.command
        if self.runner is None or (
            self.runner.has_ended and not isinstance(command, Adjust | Retract)
        ):
            return None
        after = self.runner.copy()
        if option.replaces_latest:
            after.apply(Undo())
        for one in after.expand(command) if command else ():
            after.apply(one)
        return _preview(self.runner, after, command)


_RARELY_RELEVANT = ("rabbit_hunt", "correct_card")


def preview(call: Call, command: dict[str, Any], author: Author) -> dict[str, Any] | None:
    """Apply a ruling without saving it, and describe the result. It raises as the ruling would."""
    if command.get("type") in conduct.ACTIONS:
        facts = conduct.facts(call, command)
        return Preview([], [], Phrase("The hand plays on"), facts)._asdict()
    writer = Writer(call.table, author, call.opened_at)
    writer.preview_only()
    if call.hand_id is None:
        raise Unreadable("This call is about no hand", "command")
    before = HandRunner.from_record(writer.log_of(call.hand_id).record())
    with transaction.atomic():  # `start_hand` would create a row before it is rejected
        applied, _ = rulings.apply(writer, call, {**command, "reason": "preview"})
        transaction.set_rollback(True)
    if applied is None:
        return _preview(before, before, None)
    return _preview(before, writer.decider.runner or before, applied.command)


def _preview(before: HandRunner, after: HandRunner, command: Command | None) -> dict[str, Any]:
    if isinstance(command, Adjust):
        moves = [
            Move(amount, Phrase("to {account}", account=adjustments.account_in_words(account)))
            for account, amount in command.amounts.items()
            if amount > 0
        ]
        result = Preview([], moves, Phrase("The hand is over"))
    elif isinstance(command, MoveButton):
        result = Preview([], [], Phrase("Seat {seat} has the button next", seat=command.seat))
    else:
        result = before.game.preview(before.state, after.state)
    return result._asdict() | {"moves": [move._asdict() for move in result.moves]}
