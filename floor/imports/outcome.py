"""What an import did, or would do."""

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
    row: Row
    who: str
    before: dict[str, Any] | None
    """None for somebody new."""
    changes: dict[str, Any]

    @property
    def action(self) -> Action:
        if self.before is None:
            return "added"
        return "changed" if self.changes else "unchanged"


class ImportedDetail(msgspec.Struct):
    """`before` and `after` are in words, and blank for nothing. A PIN is never given."""

    field: str
    label: str
    before: str
    after: str


class ImportedRow(msgspec.Struct):
    row: int
    who: str
    action: Action
    changes: list[ImportedDetail]


class Imported(msgspec.Struct):
    """The counts are of the whole file, and `rows` are its first 200."""

    preview: bool
    added: int
    changed: int
    unchanged: int
    ignored_columns: list[str]
    ignored_sheets: list[str]
    rows: list[ImportedRow]


def summarize(listing: ParsedFile, steps: Sequence[RowChange], *, preview: bool) -> Imported:
    def told(step: RowChange) -> ImportedRow:
        changes = [
            ImportedDetail(
                detail,
                column.label.render(gettext),
                "" if column.secret else _display_value((step.before or {}).get(detail), column),
                "••••" if column.secret else _display_value(step.changes[detail], column),
            )
            for detail, column in listing.columns.items()
            if detail in step.changes
        ]
        return ImportedRow(step.row.line.number, step.who, step.action, changes)

    counts = Counter(step.action for step in steps)
    return Imported(
        preview=preview,
        added=counts["added"],
        changed=counts["changed"],
        unchanged=counts["unchanged"],
        ignored_columns=listing.ignored_columns,
        ignored_sheets=listing.ignored_sheets,
        rows=[told(step) for step in steps[:MAX_ROWS_LISTED]],
    )


def _display_value(value: object, column: Column) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return "" if value is None else column.tell(value)
