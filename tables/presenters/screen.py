"""Builds what a table's tablet shows and offers, whatever the game."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from dealing.commands import CancelStart, FinishAsSummary, Retract, Undo, Void
from dealing.fields import Unreadable, serialize
from dealing.game import Drop
from dealing.games import GAMES
from dealing.phrases import Phrase, all_of, currency_symbol
from dealing.records.narration import narrate_command
from dealing.refusals import Refusal
from dealing.ui.taps import (
    WHY_VOID,
    Ask,
    Choice,
    Meaning,
    Screen,
    Tap,
    ask_for_reason,
    command_template,
)
from tables.commands import MoveButton, StartHand
from tables.models import Table
from tables.policy.decider import Decider
from tables.policy.hand_setup import next_drop
from tables.presenters import money
from tables.refusals import CARDS_FORBIDDEN
from tables.state.table_state import JackpotFund, TableState

_VOID = Tap(
    "void",
    "hand",
    Phrase("Void the hand"),
    [command_template(Void())],
    asks=[ask_for_reason(*WHY_VOID)],
    consequence=Phrase("All money goes back, and the button stays."),
    floor=True,
)
_FINISH = Tap(
    "finish_as_summary",
    "pad",
    Phrase("Finish as summary"),
    [command_template(FinishAsSummary())],
    ends=True,
)
_READY = Phrase("Ready for the next hand")
_START = command_template(StartHand())


def screen_view(decider: Decider) -> dict[str, Any]:
    """Return the tablet's prompt, taps and Undo button for the table as it is now."""
    game, runner = decider.game, decider.runner
    screen = game.screen(runner.state) if runner else Screen(_READY, None, (), [])
    state = decider.state
    drops = next_drop(state, game, decider.rules)
    if state.running_hand and state.cards_forbidden:
        for_the_floor = [tap for tap in screen.taps if tap.floor]
        screen = Screen(CARDS_FORBIDDEN().sentence, None, (), for_the_floor)
    if state.running_hand:
        screen.taps += [_VOID]
        if jackpots := decider.jackpots_hit():
            _hold_the_cards(screen, jackpots)
    else:
        _between_hands(screen, decider, drops)
        if state.stays and not state.reconstructs:
            screen.taps.append(_button_tap(sorted(state.stays)))
    return {
        "prompt": screen.prompt,
        "to_act": screen.to_act,
        "seen": screen.seen,
        "taps": screen.taps,
        "undo": _undo(decider),
        "stakes": decider.stakes,
        "chip": game.chip(decider.rules),
        "deck": game.deck_for(decider.rules),
        "composes": screen.composes,
        "most_players": game.players_for(decider.rules)[-1],
        "topics": [*game.topics, *(["jackpot"] if state.jackpots_of(game.name) else [])],
        "currency": currency_symbol(),
        "time_charge": money.time_charge_view(decider),
        "drops": [drop.in_words for drop in drops if drops[0].total],
        "notes": list(money.notes(state)),
    }


def meaning_at(table: Table, played: list[str], lying: list[str]) -> Meaning:
    """Return the moves that the cards touched on the tablet could be, in the running hand.

    `played` are cards from a player's hand, and `lying` are cards on the table.
    """
    decider = Decider.for_table(table)
    deck = {str(card): card for card in decider.game.deck_for(decider.rules)}
    for field, touched in {"played": played, "lying": lying}.items():
        if not deck.keys() >= set(touched) or len(set(touched)) < len(touched):
            raise Unreadable("Must be distinct cards of this table's deck", field)
    if not (decider.runner and decider.state.running_hand):
        return Meaning(_READY)
    cards = ([deck[card] for card in touched] for touched in (played, lying))
    return decider.game.interpret_cards(decider.runner.state, *cards)


def plain_taps(state: TableState) -> object:
    """Return the taps that a tablet offers offline, or to record what the rules would refuse.

    Their labels are in English, because an offline page has to translate them itself.
    """
    rates = state.fees.rates if state.fees else ()
    has_modified = any(rate.modified != rate.amount for rate in rates)
    return _plain_taps(state.game, cards_forbidden=state.cards_forbidden, has_modified=has_modified)


@cache
def _plain_taps(game: str, *, cards_forbidden: bool, has_modified: bool) -> object:
    finish = replace(_FINISH, asks=[money.WHICH_DROP]) if has_modified else _FINISH
    return serialize([*(() if cards_forbidden else GAMES[game].offline_taps), finish])


def _hold_the_cards(screen: Screen, jackpots: list[JackpotFund]) -> None:
    """Keep a jackpot's cards on the table: the push now needs a second touch."""
    names = all_of(*(jackpot.name for jackpot in jackpots))
    screen.prompt = Phrase("Hold the cards: {jackpot}! Wait for the floor", jackpot=names)
    warning = Phrase("Hold the cards until the floor has seen them.")
    screen.taps = [
        replace(tap, consequence=warning) if tap.place == "pad" else tap for tap in screen.taps
    ]


def _between_hands(screen: Screen, decider: Decider, drops: list[Drop]) -> None:
    """Change the screen's prompt and taps to those for starting the next hand."""
    if decider.state.reconstructs:
        screen.prompt = Phrase("The hand is entered, and goes to the audit")
    elif refusal := decider.start_refusal():
        screen.prompt = refusal.sentence
    elif decider.state.effective_recording == "full":
        screen.prompt = screen.prompt if decider.game.keeps_score else _READY
        screen.taps.append(Tap("start_hand", "pad", decider.game.next_hand, [_START]))
    else:
        screen.prompt = Phrase("Touch once for each hand")
        screen.taps = [
            *money.next_hand_taps(decider.game.next_hand, drops),
            *(tap for tap in screen.taps if tap.floor),
            # A ruling must belong to a hand, so its tap starts one first.
            *(
                replace(tap, commands=[_START, *tap.commands]) if tap.floor else tap
                for tap in (*decider.game.unlogged_taps(decider.rules), _VOID)
            ),
        ]


def ask_for_button(seats: list[int]) -> Ask:
    choices = [Choice(Phrase("Seat {seat}", seat=seat), {"seat": seat}) for seat in seats]
    return Ask("choice", "seat", Phrase("Which seat has the button next?"), choices)


def _button_tap(seats: list[int]) -> Tap:
    commands = [command_template(MoveButton(seats[0]), "seat")]
    label = Phrase("Correct the button")
    return Tap("correct_button", "hand", label, commands, asks=[ask_for_button(seats)], floor=True)


def _undo(decider: Decider) -> dict[str, Any] | None:
    """Describe what the Undo button would take back, or return None if it has nothing to undo."""
    try:
        command, runner = decider.undo_for_last_tap(), decider.runner
    except Refusal:
        return None
    if runner is None or not decider.allows(command):
        return None
    match command:
        case CancelStart():
            return {"label": Phrase("The start of this hand"), "floor": False}
        case Retract():
            return {
                "label": Phrase("The end of the last hand"),
                "floor": decider.needs_the_floor_to_undo(command),
            }
    assert isinstance(command, Undo)
    step = runner.step
    assert step.before is not None
    latest = runner.game.conceal(step.before.state, step.command, step.state, undone=False)
    words = narrate_command(runner.game, step.before.state, latest, step.state)
    seat_and_card = {
        key: value for key, value in command_template(latest).items() if key in ("seat", "card")
    }
    return {"label": words, "floor": decider.needs_the_floor_to_undo(command), **seat_and_card}
