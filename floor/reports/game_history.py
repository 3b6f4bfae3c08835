"""Finds the room's name for the game that a table spread at a given moment."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext

from dealing.fields import parse
from dealing.games import GAMES
from floor import journal
from floor.models import JournalEntry, RuleSet


class GameHistory:
    """Says which game each table spread at any moment, from the journal's changes of tables."""

    def __init__(self) -> None:
        self.names: dict[Any, str] = dict(RuleSet.objects.values_list("pk", "name"))
        self._changes = defaultdict[int, list[tuple[datetime, str]]](list)
        settings = defaultdict[int, dict[str, Any]](dict)
        entries = JournalEntry.objects.filter(kind__in=("table_added", "table_changed"))
        for text in entries.order_by("number").values_list("text", flat=True).iterator(500):
            content = journal.parse_entry(text)
            if content.body.keys() & {"rule_set", "game", "tournament"}:
                table = content.body["table"]
                settings[table] |= content.body
                self._changes[table].append((content.at, self._name(settings[table])))

    def at(self, table: int, moment: datetime) -> str:
        """Return a table's game. Before the table was added, it is the one that it began with."""
        changes = self._changes[table]
        index = bisect_right(changes, moment, key=lambda change: change[0])
        return changes[max(0, index - 1)][1] if changes else gettext("Other tables")

    def spans(self, table: int, since: datetime, until: datetime) -> Iterator[tuple[str, float]]:
        """Yield the hours between two moments, divided among the games that the table spread."""
        cuts = [at for at, _ in self._changes[table] if since < at < until]
        for start, end in zip([since, *cuts], [*cuts, until], strict=True):
            yield self.at(table, start), (end - start) / timedelta(hours=1)

    def _name(self, settings: dict[str, Any]) -> str:
        if settings.get("tournament"):
            return gettext("Tournament")
        if rule_set := settings.get("rule_set"):
            return self.names[rule_set["id"] if isinstance(rule_set, dict) else rule_set]
        game = GAMES[settings["game"]]
        return game.title_for(parse(settings.get("rules", {}), game.rules_type)).render(gettext)
