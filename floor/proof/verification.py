"""Verifies the database for `floorcall verify`."""

from collections.abc import Iterator

from floor import journal
from floor.models import Close, JournalEntry, TableRecord
from floor.proof import closes
from floor.proof.signing import ForgedError
from tables.db.batches import in_batches
from tables.db.raw_sql import read_snapshot
from tables.entries import hash_of, parse_entry
from tables.history.verification import AlteredError, table_ids, verify_table
from tables.ledger.checking import LedgerCheck, fund_days_are_right
from tables.models import Entry, Table


def check_database() -> Iterator[str]:
    """Yield a description of each alteration in a history, the ledger, the journal or a close."""
    for table_id in table_ids():
        try:
            with read_snapshot():
                verify_table(table_id)
                for model in TableRecord.__subclasses__():
                    _check_table_records(table_id, model)
        except AlteredError as error:
            name = Table.objects.filter(pk=table_id).first() or f"table {table_id}"
            yield f"{name}: {error}"
    try:
        with read_snapshot():
            _check_journal()
    except AlteredError as error:
        yield f"the journal: {error}"
    with read_snapshot():
        are_sums_right = fund_days_are_right()
    if not are_sums_right:
        yield "the ledger: a fund's daily sum is not that of its postings"
    for close in in_batches(Close.objects.all()):
        try:
            content, _ = closes.parse_close(close.text.encode())
            if (content.day, content.at) != (close.day, close.at):
                yield f"{close} is filed under another time than it names"
            yield from check_against_close(content, str(close))
        except (ValueError, ForgedError) as error:
            yield f"{close} {error}"


def check_against_close(close: closes.CloseContent, name: str) -> Iterator[str]:
    """Yield a description of each chain that no longer has the entry and hash in this close."""
    for head in close.heads:
        chain = (
            JournalEntry.objects if head.table is None else Entry.objects.filter(table=head.table)
        )
        stored = chain.filter(number=head.entry).values_list("hash", flat=True).first()
        where = "the journal" if head.table is None else f"table {head.table} ({head.name})"
        if stored is None and head.entry:
            yield f"{where}: entry {head.entry}, which {name} lists, is gone: the end was cut off"
        elif stored not in (None, head.hash):
            yield f"{where}: entry {head.entry} is not the one that {name} lists: it was rebuilt"


def _check_table_records(table_id: int, model: type[TableRecord]) -> None:
    """Check that each row matches its latest entry, and that each entry has its row."""
    rows = model._default_manager.filter(table=table_id)
    noun = model.noun
    confirmed = 0
    for entry in Entry.objects.filter(table=table_id, kind__startswith=noun).iterator(500):
        body = parse_entry(entry.text).body
        row = rows.filter(pk=body[noun]).first()
        if row is None or not row.entry <= entry.number <= row.last_entry:
            raise AlteredError(
                entry.number, f"is about a stored {noun} that is missing or was moved"
            )
        if row.last_entry == entry.number:
            stored = row.as_recorded()
            confirmed += 1
            if column := next((key for key in body if stored.get(key) != body[key]), None):
                raise AlteredError(entry.number, f"disagrees with the stored {column} of {row}")
    if confirmed != rows.count():
        for row in rows.iterator(500):
            entries = Entry.objects.filter(
                table=table_id, number=row.last_entry, kind__startswith=noun
            )
            if not any(parse_entry(entry.text).body[noun] == row.pk for entry in entries):
                raise AlteredError(row.last_entry, f"does not record the stored {row}")


def _check_journal() -> None:
    """Check the journal's hash chain, its postings, and that each of its closes is unchanged."""
    ledger = LedgerCheck(None)
    for content in journal.verified_entries():
        ledger.expect(journal.transfers_of(content))
        if content.kind == "closed":
            close = Close.objects.filter(pk=content.body["close"]).first()
            if close is None or hash_of(close.text) != content.body["sha256"]:
                raise AlteredError(content.number, "records a seal that is missing or was altered")
    if (entry := ledger.first_wrong_entry()) is not None:
        raise AlteredError(entry, "disagrees with its postings in the ledger")
