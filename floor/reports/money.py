"""A hand's money: each account as the hand ended, with any later adjustment beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from reportlab.platypus import Flowable

from dealing.commands import HELD, HOUSE
from dealing.words import Gain, Money
from floor.reports.paper import grid, label, text
from tables.hand_log import HandLog


class _Row(NamedTuple):
    name: object
    about: str
    before: object
    gain: int | None
    after: object
    adjusted: int


def money_table(log: HandLog) -> Flowable:
    result = log.outcome() or {}
    amounts = ["Before", "Collection only" if "summary" in result else "Won or lost", "After"]
    if "adjusted" in result:
        amounts.append("Adjusted later")
    head = [label("Seat"), label("Player"), *(label(name, right=True) for name in amounts)]
    rows = [
        [row.name, row.about, row.before, _gain(row.gain), row.after, _gain(row.adjusted)]
        for row in _rows(log)
    ]
    return grid([head, *(row[: len(head)] for row in rows)], (1.3, 4.7, *[1.7] * len(amounts)))


def _rows(log: HandLog) -> Iterator[_Row]:
    result = log.outcome() or {}
    net, adjusted = result.get("net", {}), result.get("adjusted", {})
    for entrant in log.setup["seats"]:
        seat = str(entrant["seat"])
        yield _Row(
            f"{seat} (button)" if entrant["seat"] == log.setup["button"] else seat,
            f"{entrant['player'] or 'Anonymous'}, stay {entrant['stay']}",
            _stack(entrant["stack"]),
            net.get(seat),
            _stack(result["stacks"][seat]) if result else "",
            adjusted.get(seat, 0),
        )
    if not result:
        return
    yield _Row("House", "Collection", "", result[HOUSE], "", adjusted.get(HOUSE, 0))
    if HELD in result:
        yield _Row("Held", "The disputed pot", "", result[HELD], "", adjusted.get(HELD, 0))
    balance = sum(net.values()) + result[HOUSE] + result.get(HELD, 0)
    yield _Row(text("Balance", bold=True), "", "", balance, "", sum(adjusted.values()))


def _gain(cents: int | None) -> object:
    return "" if cents is None else text(Gain(cents), right=True)


def _stack(stack: int | None) -> Flowable:
    return label("not counted", right=True) if stack is None else text(Money(stack), right=True)
