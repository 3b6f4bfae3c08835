"""`floorcall verify`"""

from pathlib import Path

from floor.cli.room import existing_room


def run(data: Path | None) -> int:
    with existing_room(data):
        from tables.models import Table
        from tables.verifying import AlteredError, table_ids, verify_table

        tables, entries, altered = table_ids(), 0, 0
        for table_id in tables:
            try:
                entries += verify_table(table_id).last_entry
            except AlteredError as error:
                altered += 1
                name = Table.objects.filter(pk=table_id).first() or f"table {table_id}"
                print(f"ALTERED: {name}: {error}")
    if altered:
        print(f"The history was altered at {altered} of {len(tables)} tables.")
        return 1
    print(f"The history is intact. Tables: {len(tables):,}. Entries: {entries:,}.")
    return 0
