"""Adds the demo's games and tables beyond the five scripted ones."""

from datetime import datetime
from typing import Any

from dealing.money.fees import Fees, Rate
from floor.demo.writing import DEVICE, set_open
from floor.models import Person, RuleSet
from floor.room import rule_sets, tables

HOLDEM, NO_LIMIT = "Hold'em 4/8", "No-limit Hold'em 1/3"
OMAHA, STUD = "Omaha 8/16", "Stud 10/20"
MEXICAN_POKER = "Mexican Poker 2/4"
TOURNAMENT = "No-limit Hold'em tournament"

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
        rule_sets.add(name=name, game="other", rules={"title": name}, fees=fees, by=by)
    ids = {}
    for numbers, section, game in _TABLES:
        fields = {"section": section, "size": _SEATS[game], "recording": "summary"} | _playing(game)
        for number in numbers:
            new = {"name": f"Demo table {number}", **fields}
            ids[number] = tables.add(new=new, by=by, device=DEVICE, at=at).pk
            set_open(ids[number], False, by=by, at=at)
    return ids


def _playing(game: str) -> dict[str, Any]:
    """Return the fields that set a new table's game. A tournament needs no list, so no rule set."""
    if game == TOURNAMENT:
        return {"game": "other", "rules": {"title": game}, "tournament": True}
    return {"rule_set": RuleSet.objects.get(name=game).pk}
