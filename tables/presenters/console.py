"""Summarizes each table in one line for the floor's console."""

from functools import lru_cache
from typing import Any

from dealing.money.fees import stakes_in_words
from dealing.phrases import Phrase, currency_symbol
from tables.models import Table
from tables.policy.decider import Decider
from tables.state.table_state import parse_state


def table_summaries() -> list[dict[str, Any]]:
    rows = Table.objects.real().values_list("pk", "last_entry", "present")
    return [
        {"id": table_id, "entry": last_entry, **_summary(stored_state, currency_symbol())}
        for table_id, last_entry, stored_state in rows
    ]


@lru_cache(maxsize=512)
def _summary(stored_state: str, currency: str) -> dict[str, Any]:
    """Summarize one table, with a cache, because most have not changed since the last request.

    `currency` is only there to be part of the cache key.
    """
    state = parse_state(stored_state)
    decider = Decider(state)
    runner = decider.runner if state.running_hand else None
    rules, fees = decider.terms_in_play()
    return {
        "name": state.name,
        "section": state.section,
        "game": decider.game.title_for(rules),
        "rule_set": state.rule_set and state.rule_set.name,
        "tournament": state.tournament,
        "size": state.size,
        "free": max(0, state.size - len(state.stays)),
        "stakes": stakes_in_words(decider.game, rules, fees),
        "chip": decider.game.chip(rules),
        "recording": state.effective_recording,
        "cards_in_a_hand": decider.cards_in_a_hand,
        "shows_button": decider.shows_button,
        "open": state.is_open,
        "dealer": state.dealer,
        "seats": sum(not stay.sitting_out for stay in state.stays.values()),
        "hand": state.hand and {"id": state.hand.id, "number": state.hand.number},
        "running": runner is not None,
        "state": runner.game.prompt(runner.state) if runner else Phrase("Between hands"),
    }
