"""The floor's records go into a table's chain together with their rows."""

from floor.models import TableRecord
from tables.history.writer import Writer


def save_with_entry(writer: Writer, row: TableRecord, event: str = "") -> int:
    """Save the row, and append the entry that says what it now holds. Returns its id."""
    row.table, row.last_entry = writer.table, writer.next_entry
    row.entry = row.entry or row.last_entry
    row.save()
    writer.append_entry(
        f"{row.noun}_{event}" if event else row.noun, row.as_recorded(), row.hand_id
    )
    return int(row.pk)
