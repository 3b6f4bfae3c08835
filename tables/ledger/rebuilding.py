"""Rebuilds a table's state and transfers from its entries, for `verify` and for the migration."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from tables.entries import COUNT_REPLACED, EntryContent
from tables.ledger.accounts import BOX, CAGE, name
from tables.ledger.transfers import Transfer, apply_entry, balanced
from tables.state.table_state import TableState


class Rebuild:
    """Rebuilds a table's state and transfers as it is given each entry, from the first on."""

    def __init__(self) -> None:
        self.state: TableState | None = None
        self._old_counts: dict[int, dict[str, Any]] = {}

    def apply(self, content: EntryContent) -> list[Transfer]:
        self.state = self.state or TableState.from_first_entry(content)
        transfers = apply_entry(self.state, content)
        if content.kind == "drop" and not content.effect.posted:
            transfers += self._of_an_old_count(content)
        return transfers

    def _of_an_old_count(self, content: EntryContent) -> Iterator[Transfer]:
        """Yield the transfers of a count of release 0.1, which may replace an earlier count."""

        def transfer(kind: str, since: str, amount: int) -> Iterator[Transfer]:
            postings = {name(BOX, content.table): -amount, CAGE: amount}
            at = datetime.fromisoformat(since)
            return balanced(Transfer(content.number, kind, at, None, postings))

        count = self._old_counts[content.body["drop"]] = content.body
        if earlier := self._old_counts.pop(count["corrects"], None):
            yield from transfer(COUNT_REPLACED, earlier["since"], -earlier["amount"])
        yield from transfer("drop", count["since"], count["amount"])
