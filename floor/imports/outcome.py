"""The summary of what an import changed, or would change in a preview."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from django.utils.translation import gettext

from floor.imports.headers import Column
from floor.imports.limits import MAX_ROWS_LISTED
from floor.imports.parsed_file import ParsedFile, Row

Action = Literal["added", "changed", "unchanged"]


class RowChange(NamedTuple):
    """The changes that one row makes to one person or player."""

    row: Row
    who: str
    before: dict[str, Any] | None
    """These are the fields before the import, or None if the row adds somebody."""
    changes: dict[str, Any]

    @property
    def action(self) -> Action:
        if self.before is None:
            return "added"
        return "changed" if self.changes else "unchanged"


class ImportedDetail(msgspec.Struct):
    """One changed field. `before` and `after` are display text, and a PIN is never shown."""

    field: str
    label: str
    before: str
    after: str


class ImportedRow(msgspec.Struct):
    """What the import does with one row of the file."""

    row: int
    who: str
    action: Action
    changes: list[ImportedDetail]


class Imported(msgspec.Struct):
    """The result of an import. The counts cover the whole file, and `rows` lists the first 200."""

    preview: bool
    added: int
    changed: int
    unchanged: int
    ignored_columns: list[str]
    ignored_sheets: list[str]
    rows: list[ImportedRow]


def summarize(parsed: ParsedFile, row_changes: Sequence[RowChange], *, preview: bool) -> Imported:
    """Count the changes, and describe those of the first rows for display."""

    def describe(row_change: RowChange) -> ImportedRow:
        changes = [
            ImportedDetail(
                field,
                column.label.render(gettext),
                ""
                if column.secret
                else _display_value((row_change.before or {}).get(field), column),
                "••••" if column.secret else _display_value(row_change.changes[field], column),
            )
            for field, column in parsed.columns.items()
            if field in row_change.changes
        ]
        return ImportedRow(row_change.row.line.number, row_change.who, row_change.action, changes)

    counts = Counter(row_change.action for row_change in row_changes)
    return Imported(
        preview=preview,
        added=counts["added"],
        changed=counts["changed"],
        unchanged=counts["unchanged"],
        ignored_columns=parsed.ignored_columns,
        ignored_sheets=parsed.ignored_sheets,
        rows=[describe(row_change) for row_change in row_changes[:MAX_ROWS_LISTED]],
    )


def _display_value(value: object, column: Column) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return "" if value is None else column.display(value)
