"""The money sheet of a hand's report: what each seat won or lost, and any later adjustment."""

from collections.abc import Iterator
from typing import Any

from dealing.commands import HELD, HOUSE
from dealing.phrases import Gain, Money, Phrase
from floor.reports.document import Column, Sheet, StyledText, numeric_columns
from tables.state.hand_log import HandLog
from tables.state.stay import first_entry_of

_UNCOUNTED = StyledText(Phrase("not counted"), "muted")


def money_sheet(log: HandLog, *, for_a_player: bool, shows_button: bool) -> Sheet:
    """Return the sheet of seats and money. The version for a player names no players."""
    result = log.outcome() or {}
    amounts = [
        Phrase("Before"),
        Phrase("Collection only") if "summary" in result else Phrase("Won or lost"),
        Phrase("After"),
    ]
    if "adjusted" in result:
        amounts.append(Phrase("Adjusted later"))
    columns = [
        Column(Phrase("Seat"), 1.3),
        Column(Phrase("Player"), 4.7),
        *numeric_columns(*amounts, share=1.7),
    ]
    rows = [row[: len(columns)] for row in _rows(log, for_a_player, shows_button)]
    return Sheet(Phrase("Seats and money"), columns, rows, has_total=bool(result))


def _rows(log: HandLog, for_a_player: bool, shows_button: bool) -> Iterator[list[object]]:
    result = log.outcome() or {}
    net = result.get("net", {})
    adjusted = result.get("adjusted", {})
    for entrant in log.setup["seats"]:
        seat = str(entrant["seat"])
        yield [
            Phrase("{seat} (button)", seat=seat)
            if shows_button and entrant["seat"] == log.setup["button"]
            else seat,
            "" if for_a_player else _player_cell(entrant),
            _stack_cell(entrant["stack"]),
            Gain(net[seat]) if result else None,
            _stack_cell(result["stacks"][seat]) if result else None,
            Gain(adjusted.get(seat, 0)),
        ]
    if not result:
        return
    accounts = {
        HOUSE: (Phrase("House"), Phrase("Collection")),
        "promo": (Phrase("Promotion"), Phrase("The promotional drop")),
        HELD: (Phrase("Held"), Phrase("The disputed pot")),
    }
    others = {account: result[account] for account in accounts if account in result}
    for account, gain in others.items():
        yield [*accounts[account], None, Gain(gain), None, Gain(adjusted.get(account, 0))]
    from_unlogged_pot = 0
    if "pot_fee" in log.setup and "summary" in result:
        from_unlogged_pot = sum(others.values())
        yield [
            Phrase("Pot"),
            Phrase("Its bets were not recorded"),
            None,
            Gain(-from_unlogged_pot),
            None,
            Gain(0),
        ]
    elif from_unlogged_pot := log.unseen_bets:
        yield [
            Phrase("Pot"),
            Phrase("Bet before the log began"),
            None,
            Gain(-from_unlogged_pot),
            None,
            Gain(0),
        ]
    balance = Gain(sum(net.values()) + sum(others.values()) - from_unlogged_pot)
    yield [
        StyledText(Phrase("Balance"), bold=True),
        "",
        None,
        balance,
        None,
        Gain(sum(adjusted.values())),
    ]


def _player_cell(entrant: dict[str, Any]) -> Phrase:
    name = entrant["player"] or Phrase("Anonymous")
    entry = first_entry_of(entrant["stay"])
    return Phrase("{player}, seated at entry {entry}", player=name, entry=entry)


def _stack_cell(stack: int | None) -> object:
    return _UNCOUNTED if stack is None else Money(stack)
