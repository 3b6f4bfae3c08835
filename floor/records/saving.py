"""Saves one of the floor's records together with its entry in the table's history."""

from floor.models import TableRecord
from tables.entries import Effect
from tables.history.writer import Writer


def save_with_entry(
    writer: Writer, row: TableRecord, event: str = "", effect: Effect | None = None
) -> int:
    """Save the row, append an entry with all that it now holds, and return the row's id."""
    row.table, row.last_entry = writer.table, writer.next_entry
    row.entry = row.entry or row.last_entry
    row.save()
    writer.append_entry(
        f"{row.noun}_{event}" if event else row.noun, row.as_recorded(), row.hand_id, effect
    )
    return int(row.pk)
