"""Adds the demo's games and tables beyond the five scripted ones."""

from datetime import datetime
from typing import Any

from dealing.money.fees import Fees, Rate
from floor.demo.writing import DEVICE, set_open
from floor.models import Person, RuleSet
from floor.room import rule_sets, tables

HOLDEM, NO_LIMIT = "Hold'em 4/8", "No-limit Hold'em 1/3"
OMAHA, STUD = "Omaha high-low 8/16", "Stud 10/20"
MEXICAN_POKER = "Mexican Poker 2/4"
TOURNAMENT = "No-limit Hold'em tournament"

LOGGED_TABLES = (12, 24, 27)
"""One table of each game logs its play."""

_RULES: dict[str, tuple[str, dict[str, Any]]] = {
    HOLDEM: ("holdem", {"small_blind": 200, "big_blind": 400, "new_players": "post"}),
    NO_LIMIT: (
        "holdem",
        {
            "structure": "no_limit",
            "small_blind": 100,
            "big_blind": 300,
            "straddle": "under_the_gun",
        },
    ),
    OMAHA: ("omaha", {"small_blind": 400, "big_blind": 800, "high_low": True}),
    STUD: ("seven_card_stud", {"small_bet": 1000, "bring_in": 300, "ante": 100}),
}
_TIME_CHARGES = {HOLDEM: 600, NO_LIMIT: 700, OMAHA: 800, STUD: 900}
_SHORT_HANDED_DISCOUNT = 200
_SEATS = {HOLDEM: 9, NO_LIMIT: 9, OMAHA: 9, STUD: 8, MEXICAN_POKER: 7, TOURNAMENT: 9}
_TABLES = (
    (range(6, 9), "Front", MEXICAN_POKER),
    (range(9, 15), "Main", HOLDEM),
    (range(15, 22), "Main", NO_LIMIT),
    (range(22, 26), "High limit", OMAHA),
    (range(26, 29), "High limit", STUD),
    (range(29, 31), "Tournament", TOURNAMENT),
)


def add_tables(*, by: Person, at: datetime) -> dict[int, int]:
    """Add tables 6 to 30, closed, and return the id of each by the number in its name."""
    for name, amount in _TIME_CHARGES.items():
        fees = Fees("half_hour", (Rate(2, amount - _SHORT_HANDED_DISCOUNT), Rate(6, amount)))
        game, rules = _RULES[name]
        rule_sets.add(name=name, game=game, rules=rules, fees=fees, by=by)
    ids = {}
    for numbers, section, game in _TABLES:
        fields = {"section": section, "size": _SEATS[game]} | _playing(game)
        for number in numbers:
            recording = "full" if number in LOGGED_TABLES else "summary"
            new = {"name": f"Demo table {number}", "recording": recording, **fields}
            ids[number] = tables.add(new=new, by=by, device=DEVICE, at=at).pk
            set_open(ids[number], False, by=by, at=at)
    return ids


def _playing(game: str) -> dict[str, Any]:
    """Return the fields that set a new table's game. A tournament needs no list, so no rule set."""
    if game == TOURNAMENT:
        return {"game": "other", "rules": {"title": game}, "tournament": True}
    return {"rule_set": RuleSet.objects.get(name=game).pk}
