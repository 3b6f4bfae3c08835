"""Describes what a tablet's Undo button would take back."""

from typing import Any

from dealing.commands import CancelStart, Retract, SetStack
from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase
from dealing.records.narration import narrate_command
from dealing.refusals import Refusal
from dealing.ui.taps import command_template
from tables.policy import undo
from tables.policy.decider import Decider
from tables.policy.restrictions import restrict
from tables.presenters.entries import command_in_words, gives_a_stack_away, hand_in_words, name_of
from tables.state.undoable import Undoable


def undo_view(decider: Decider) -> dict[str, Any] | None:
    """Return the button's label and whether it needs the floor, or None if it can undo nothing."""
    state = decider.state
    done = undo.last_thing_done(state, decider.runner, state.dealer)
    try:
        if isinstance(done, Undoable):
            return _of_the_table(decider, done)
        if done:
            restrict(state, Retract())
            return {"label": Phrase("The end of hand {number}", number=done.number), "floor": False}
        return _of_the_hand(decider)
    except Refusal:
        return None


def _of_the_table(decider: Decider, done: Undoable) -> dict[str, Any]:
    restrict(decider.state, command := undo.take_back(done))
    view = {
        "label": command_in_words(done.command, done.moved),
        "floor": decider.needs_the_floor(command, decider.state.dealer),
        "entry": done.entry,
    }
    discreet = {"discreet_label": name_of(done.command)}
    return view | discreet if gives_a_stack_away(done.command) else view


def _of_the_hand(decider: Decider) -> dict[str, Any] | None:
    hand, runner = decider.state.hand, decider.runner
    command = undo.undo_in_the_hand(decider.state, runner)
    if not (hand and runner and decider.allows(command)):
        return None
    view: dict[str, Any] = {"floor": decider.needs_the_floor(command)}
    match command:
        case CancelStart() if decider.state.reconstructs:
            return None  # the floor leaves a hand from video by leaving its screen
        case CancelStart():
            return view | {"label": Phrase("The start of this hand")}
        case Retract() if hand.was_one_touch:
            return view | {"label": hand_in_words(hand.number, runner)}
        case Retract():
            return view | {"label": Phrase("The end of the last hand")}
    return view | _of_the_latest_step(runner)


def _of_the_latest_step(runner: HandRunner) -> dict[str, Any]:
    step = runner.step
    assert step.before is not None
    latest = runner.game.conceal(step.before.state, step.command, step.state, undone=False)
    fields = command_template(latest)
    view = {key: value for key, value in fields.items() if key in ("seat", "card")}
    if isinstance(latest, SetStack):
        view["discreet_label"] = name_of(fields)
    return view | {"label": narrate_command(runner.game, step.before.state, latest, step.state)}
