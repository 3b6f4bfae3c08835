"""Builds what a table's tablet shows and offers, whatever the game."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from dealing.commands import FinishAsSummary, Void
from dealing.fields import Unreadable, serialize
from dealing.game import Drop, Lineup
from dealing.games import GAMES
from dealing.money.fees import stakes_in_words
from dealing.phrases import Phrase, all_of, currency_symbol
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
from tables.policy.hand_setup import next_drop, next_lineup
from tables.presenters import money
from tables.presenters.undo_button import undo_view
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
    lineup = next_lineup(state, game, decider.rules)
    drops = next_drop(state, game, decider.rules, lineup)
    if state.running_hand and state.cards_forbidden:
        for_the_floor = [tap for tap in screen.taps if tap.floor]
        screen = Screen(CARDS_FORBIDDEN().sentence, None, (), for_the_floor)
    if state.running_hand:
        screen.taps += [_VOID] if _may_void(state) else []
    else:
        _between_hands(screen, decider, drops)
        if state.stays and decider.shows_button and not state.reconstructs:
            screen.taps.append(_button_tap(sorted(state.stays)))
    # A showdown that is read for a summary comes after its hand's end, with the cards still out.
    are_cards_out = state.hand and (state.hand.is_running or state.hand.recording == "summary")
    if are_cards_out and (jackpots := decider.jackpots_hit()):
        _hold_the_cards(screen, jackpots)
    rules, fees = decider.terms_in_play()
    stakes = stakes_in_words(game, rules, fees)
    if runner and runner.rules != rules:  # it stands beside the number of the hand that has ended
        stakes = Phrase("Next: {stakes}", stakes=stakes)
    return {
        "prompt": screen.prompt,
        "to_act": screen.to_act,
        "button": _button_to_show(state, lineup),
        "seen": screen.seen,
        "taps": screen.taps,
        "undo": undo_view(decider),
        "stakes": stakes,
        "chip": game.chip(rules),
        "deck": game.deck_for(rules),
        "buy_in": game.buy_in_limits(decider.rules),
        "composes": screen.composes,
        "most_players": game.players_for(rules)[-1],
        "topics": [*game.topics, *(["jackpot"] if state.jackpots_of(game.name) else [])],
        "currency": currency_symbol(),
        "time_charge": money.time_charge_view(decider),
        "drops": [drop.in_words for drop in drops if drops[0].total],
        "notes": [*money.notes(state), *(() if state.running_hand else lineup.notes)],
    }


def _button_to_show(state: TableState, lineup: Lineup) -> int | None:
    """Return the button's seat. Between hands it is the next hand's, for the dealer to place it."""
    if state.button and lineup.button and not state.running_hand:
        return lineup.button
    return state.button


def _may_void(state: TableState) -> bool:
    """Return false for a hand from video with nothing entered, which the floor can simply leave."""
    return not state.reconstructs or bool(state.hand and state.hand.commands)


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


def plain_taps(decider: Decider) -> object:
    """Return the taps that a tablet offers offline, or to record what the rules would refuse.

    Their labels are in English, because an offline page has to translate them itself.
    """
    state, (_, fees) = decider.state, decider.terms_in_play()
    rates = fees.rates if fees else ()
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
        screen.prompt = Phrase("Touch the seat that won")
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
