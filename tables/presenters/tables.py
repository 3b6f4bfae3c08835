"""Presents a table to the API: its settings, its seats, its latest hand and what is allowed."""

from typing import Any

from tables.models import Table
from tables.policy.decider import Decider
from tables.presenters.hands import hand_view_from


def table_view(table: Table, decider: Decider, *, offers: bool = True) -> dict[str, Any]:
    """Return a table as the API shows it. Without `offers`, its hand's `allowed` is left empty."""
    state = decider.state
    hand = None
    if state.hand and decider.runner:
        hand = hand_view_from(table.pk, state.hand, decider.runner, offers=offers)
    return {
        "id": table.pk,
        "name": state.name,
        "game": state.game,
        "rules": state.rules,
        "recording": state.effective_recording,
        "cards_in_a_hand": decider.cards_in_a_hand,
        "layouts": decider.game.layouts,
        "shows_button": decider.shows_button,
        "fees": state.fees,
        "size": state.size,
        "section": state.section,
        "tournament": state.tournament,
        "rule_set": state.rule_set,
        "feeds": state.feeds,
        "open": state.is_open,
        "reconstructs": table.reconstructs,
        "seq": state.seq,
        "dealer": state.dealer,
        "dealer_unverified": state.dealer_unverified,
        "button": state.button,
        "seats": _seats(decider, hand["stacks"] if hand else {}),
        "hand": hand,
        "allowed": [offer.as_json for offer in decider.offers()],
    }


def _seats(decider: Decider, stacks_in_hand: dict[str, int | None]) -> list[dict[str, Any]]:
    state, counted_in = decider.state, decider.counted_in()
    playing = state.dealt_in() if state.running_hand else {}
    return [
        {
            "seat": seat,
            "stack": stacks_in_hand[str(seat)] if seat in playing else stay.stack,
            "added": (stay.added or 0) - counted_in.get(seat, 0) if seat in playing else 0,
            "stay": stay.id,
            "player": stay.player,
            "sitting_out": stay.sitting_out,
            "held_until": stay.held_until,
            "waived": stay.waived,
            "visit": stay.visit,
            "owed": stay.owed,
            "unpaid": stay.unpaid,
            **({"score": stay.score} if decider.game.keeps_score else {}),
        }
        for seat, stay in sorted(state.stays.items())
    ]
