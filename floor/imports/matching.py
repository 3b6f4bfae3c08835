"""Matches the rows of a file of players to the players already in the directory."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext

from floor.imports.parsed_file import ParsedFile, Row

PlayerFields = dict[str, Any]
"""A player's fields as a dict. Model instances would cost more than the rest of the import."""


def refuse_namesakes(parsed: ParsedFile) -> None:
    """Record an error for each row that cannot be told apart from an earlier one.

    Such rows have the same name, no card number, and no differing dates of birth.
    """
    seen: dict[str, dict[date | None, Row]] = defaultdict(dict)
    for row in parsed.rows:
        if row.is_valid and "number" not in row.values:
            others = seen[row.values["folded"]]
            born = row.values.get("born")
            alike = (others.get(born), others.get(None)) if born else others.values()
            if duplicate := next(filter(None, alike), None):
                parsed.add_duplicate_error(row, "name", duplicate)
            else:
                others[born] = row


def match_rows(
    parsed: ParsedFile, known: Sequence[PlayerFields]
) -> Iterator[tuple[Row, PlayerFields | None]]:
    """Yield each valid row with the known player that it matches, or None for a new player.

    An ambiguous row gets an error and is skipped.
    """
    numbers = {row.values["number"] for row in parsed.rows if "number" in row.values}
    by_number = {player["number"]: player for player in known if player["number"]}
    by_name: dict[str, list[PlayerFields]] = defaultdict(list)
    for player in known:
        # A player whose card number is in the file is matched only by that number.
        if player["number"] not in numbers:
            by_name[player["folded"]].append(player)
    matched_rows: dict[int, Row] = {}
    for row in (row for row in parsed.rows if row.is_valid):
        number = row.values.get("number")
        namesakes = by_name.get(row.values["folded"], [])
        matches = [by_number[number]] if number in by_number else _candidates(namesakes, row)
        if number and not matches and (card := _card_with_other_zeros(number, namesakes)):
            message = gettext("This player's card is %(card)s. Check the zeros in front")
            parsed.add_error(row, "number", message % {"card": card})
        elif len(matches) > 1:
            message = gettext(
                "Could be any of %(count)s players. Add a card number or date of birth"
            )
            parsed.add_error(row, "name", message % {"count": len(matches)})
        elif matches and (earlier := matched_rows.setdefault(matches[0]["id"], row)) is not row:
            message = gettext("Could be the same known player as row %(row)s")
            parsed.add_error(row, "name", message % {"row": earlier.line.number})
        else:
            yield row, matches[0] if matches else None


def _candidates(namesakes: list[PlayerFields], row: Row) -> list[PlayerFields]:
    """Return the players with the row's name whom its card number and birth date could fit."""
    # A player with the same name and another card is somebody else.
    if "number" in row.values:
        namesakes = [player for player in namesakes if not player["number"]]
    namesakes = [player for player in namesakes if not player["merged_into_id"]] or namesakes[:1]
    if born := row.values.get("born"):
        same = [player for player in namesakes if player["born"] == born]
        return same or [player for player in namesakes if player["born"] is None]
    return namesakes


def _card_with_other_zeros(number: str, namesakes: list[PlayerFields]) -> str | None:
    """Return a namesake's card number that differs from `number` only in leading zeros."""
    cards = (player["number"] for player in namesakes if player["number"])
    return next((card for card in cards if card.lstrip("0") == number.lstrip("0")), None)
