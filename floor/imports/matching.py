"""Which known player each row means."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext

from floor.imports.parsed_file import ParsedFile, Row

PlayerFields = dict[str, Any]
"""A player's fields. A model for each would cost more than the rest of the import."""


def refuse_namesakes(listing: ParsedFile) -> None:
    """Rows without a number, that neither name nor date of birth tells apart."""
    seen: dict[str, dict[date | None, Row]] = defaultdict(dict)
    for row in listing.rows:
        if row.is_sound and "number" not in row.details:
            others, born = seen[row.details["folded"]], row.details.get("born")
            alike = (others.get(born), others.get(None)) if born else others.values()
            if twin := next(filter(None, alike), None):
                listing.repeats(row, "name", twin)
            else:
                others[born] = row


def match_rows(
    listing: ParsedFile, known: Sequence[PlayerFields]
) -> Iterator[tuple[Row, PlayerFields | None]]:
    """None is somebody new. A row that could mean two players is a fault, and is left out."""
    numbers = {row.details["number"] for row in listing.rows if "number" in row.details}
    by_number = {player["number"]: player for player in known if player["number"]}
    by_name: dict[str, list[PlayerFields]] = defaultdict(list)
    for player in known:
        if player["number"] not in numbers:  # those are spoken for
            by_name[player["folded"]].append(player)
    taken: dict[int, Row] = {}
    for row in (row for row in listing.rows if row.is_sound):
        number, namesakes = row.details.get("number"), by_name.get(row.details["folded"], [])
        found = [by_number[number]] if number in by_number else _candidates(namesakes, row)
        if number and not found and (card := _card_with_other_zeros(number, namesakes)):
            said = gettext("This player's card is %(card)s. Check the zeros in front")
            listing.fault(row, "number", said % {"card": card})
        elif len(found) > 1:
            said = gettext("Could be any of %(count)s players. Add a card number or date of birth")
            listing.fault(row, "name", said % {"count": len(found)})
        elif found and (earlier := taken.setdefault(found[0]["id"], row)) is not row:
            said = gettext("Could be the same known player as row %(row)s")
            listing.fault(row, "name", said % {"row": earlier.line.number})
        else:
            yield row, found[0] if found else None


def _candidates(namesakes: list[PlayerFields], row: Row) -> list[PlayerFields]:
    if "number" in row.details:  # a namesake with another card is somebody else
        namesakes = [player for player in namesakes if not player["number"]]
    if born := row.details.get("born"):
        same = [player for player in namesakes if player["born"] == born]
        return same or [player for player in namesakes if player["born"] is None]
    return namesakes


def _card_with_other_zeros(number: str, namesakes: list[PlayerFields]) -> str | None:
    cards = (player["number"] for player in namesakes if player["number"])
    return next((card for card in cards if card.lstrip("0") == number.lstrip("0")), None)
