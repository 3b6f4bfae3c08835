"""Finds alterations in a table's hash chain, and in the rows that are derived from it."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import models

from dealing.phrases import Phrase, Words
from tables.entries import NO_HASH, EntryContent, hash_of, parse_entry
from tables.history.chain import index_columns
from tables.ledger.checking import LedgerCheck
from tables.ledger.rebuilding import Rebuild
from tables.models import Entry, Hand, Table
from tables.state.hand_log import HandLog, entries_of
from tables.state.table_state import TableState, parse_state

_BATCH_SIZE = 1000


class AlteredError(Exception):
    """An entry, or a row derived from it, is not what was recorded."""

    def __init__(self, entry: int, problem: Words) -> None:
        self.sentence = Phrase("entry {entry} {problem}", entry=entry, problem=problem)
        super().__init__(str(self.sentence))
        self.entry = entry


def verified_entries(table_id: int, after: int, through: int) -> Iterator[tuple[EntryContent, str]]:
    """Yield each entry in this range with its hash. Raise `AlteredError` at the first bad link."""
    entries = Entry.objects.filter(table=table_id).order_by("number")
    last = entries.filter(number=after).values_list("hash", flat=True).first() if after else NO_HASH
    while after < through:
        page = entries.filter(number__gt=after, number__lte=through)[:_BATCH_SIZE]
        if not page:
            raise AlteredError(after + 1, Phrase("is missing"))
        for entry in page:
            after += 1
            yield _verify_entry(entry, after, last), entry.hash
            last = entry.hash


def check_link_after(table_id: int, number: int, its_hash: str) -> None:
    """Check that the next entry links to this one, which reveals an entry that was rehashed."""
    last_entry, last_hash = Table.objects.values_list("last_entry", "last_hash").get(pk=table_id)
    if last_entry > number:
        next(verified_entries(table_id, number, number + 1))
    elif last_hash != its_hash:
        raise AlteredError(number, Phrase("is not the last entry that the table recorded"))


def table_ids() -> list[int]:
    """Return the id of every table with a row or a history, so that a deleted row is noticed."""
    with_history = Entry.objects.filter(number=1).values_list("table_id", flat=True)
    return sorted({*Table.objects.values_list("pk", flat=True), *with_history})


def _verify_entry(entry: Entry, number: int, previous: str | None) -> EntryContent:
    if entry.number != number:
        raise AlteredError(number, Phrase("is missing"))
    if not isinstance(entry.text, str) or hash_of(entry.text) != entry.hash:
        raise AlteredError(number, Phrase("does not match its hash"))
    try:
        content = parse_entry(entry.text)
    except msgspec.DecodeError as error:
        raise AlteredError(number, Phrase("cannot be read: {name}", name=error)) from None
    if column := _first_difference(entry, {**index_columns(content), "table_id": content.table}):
        raise AlteredError(
            number, Phrase("is filed under another {name} than it names", name=column)
        )
    if content.previous != previous:
        raise AlteredError(number, Phrase("does not follow from entry {entry}", entry=number - 1))
    return content


def verify_table(table_id: int) -> Table:
    """Check one table, or raise `AlteredError`. During play, call this in a `read_snapshot`."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None:
        raise AlteredError(1, "opens a table that is missing")
    ledger = LedgerCheck(table_id)
    state, last_hash = _rebuild_state(table, ledger)
    if extra := table.entries.exclude(number__range=(1, table.last_entry)).first():
        raise AlteredError(extra.number, "was not recorded by the table")
    if _stored_state(table) != state:
        raise AlteredError(table.last_entry, "does not lead to the table's stored seats and hand")
    if column := _first_difference(table, {**state.columns(), "last_hash": last_hash}):
        raise AlteredError(table.last_entry, f"does not lead to the table's stored {column}")
    for hand in table.hands.order_by("pk").iterator():
        _check_hand(hand)
    if table.hands.count() != state.hands_begun:
        raise AlteredError(table.last_entry, "does not account for all of the table's hands")
    if (entry := ledger.first_wrong_entry()) is not None:
        raise AlteredError(entry, "disagrees with its postings in the ledger")
    return table


def _stored_state(table: Table) -> TableState | None:
    try:
        return parse_state(table.present)
    except msgspec.DecodeError:
        return None


def _rebuild_state(table: Table, ledger: LedgerCheck) -> tuple[TableState, str]:
    rebuild, last_hash = Rebuild(), NO_HASH
    for content, its_hash in verified_entries(table.pk, 0, table.last_entry):
        try:
            ledger.expect(rebuild.apply(content))
        except (LookupError, TypeError, ValueError):
            raise AlteredError(content.number, "does not fit the entries before it") from None
        last_hash = its_hash
    if rebuild.state is None:
        raise AlteredError(1, "is missing")
    return rebuild.state, last_hash


def _check_hand(hand: Hand) -> None:
    """Check that the hand's rows say what its entries say."""
    contents = entries_of(hand)
    if not contents or contents[0].table != hand.table_id:
        raise AlteredError(hand.first_entry, f"does not begin the stored hand {hand.pk}")
    log = HandLog.from_entries(contents)
    matches = {
        "dealers": list(hand.dealers.values_list("person", flat=True)) == log.dealers,
        "seats": list(hand.seats.values("seat", "stay", "player")) == log.seats(),
    }
    wrong_relation = next((name for name, is_same in matches.items() if not is_same), None)
    if column := _first_difference(hand, log.columns()) or wrong_relation:
        raise AlteredError(log.last_entry, f"disagrees with the stored {column} of hand {log.id}")


def _first_difference(row: models.Model, columns: dict[str, Any]) -> str | None:
    return next((name for name, value in columns.items() if getattr(row, name) != value), None)
