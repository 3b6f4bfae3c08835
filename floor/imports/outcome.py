"""The summary of what an import changed, or would change in a preview."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from django.utils.translation import gettext

from floor.imports.layout import Column
from floor.imports.limits import MAX_ROWS_LISTED
from floor.imports.options import Reading
from floor.imports.parsed_file import ParsedFile, Row

Action = Literal["added", "changed", "unchanged"]
_LISTING_ORDER = ("changed", "added", "unchanged")


class LiftsChangedError(Exception):
    """The import would not lift or shorten the same exclusions as the preview did."""

    def __init__(self) -> None:
        super().__init__(
            gettext(
                "The exclusions that this file lifts or shortens have changed since the preview. "
                "Nothing was imported."
            )
        )


class RowChange(NamedTuple):
    """The changes that one row makes to one person or player."""

    row: Row
    who: str
    before: dict[str, Any] | None
    """These are the fields before the import, or None if the row adds somebody."""
    changes: dict[str, Any]
    lifts_exclusion: bool = False
    """This is true if the row lifts or shortens an exclusion, or changes whom it describes."""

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
    lifts_exclusion: bool


class Imported(msgspec.Struct):
    """The result of an import. The counts cover the whole file.

    `rows` lists every row that lifts or shortens an exclusion. Changed, added and unchanged rows
    follow, while there are fewer than 200. `lifts` is a digest of the `lifted` exclusions.
    """

    preview: bool
    added: int
    changed: int
    unchanged: int
    ignored_columns: list[str]
    ignored_sheets: list[str]
    rows: list[ImportedRow]
    lifted: int
    lifts: str
    reading: Reading


def summarize(parsed: ParsedFile, row_changes: Sequence[RowChange], *, preview: bool) -> Imported:
    """Count the changes, and describe the most important ones for display."""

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
        return ImportedRow(
            row_change.row.line.number,
            row_change.who,
            row_change.action,
            changes,
            row_change.lifts_exclusion,
        )

    counts = Counter(row_change.action for row_change in row_changes)
    lifted = sum(row_change.lifts_exclusion for row_change in row_changes)
    listed = sorted(
        row_changes, key=lambda c: (not c.lifts_exclusion, _LISTING_ORDER.index(c.action))
    )
    return Imported(
        preview=preview,
        added=counts["added"],
        changed=counts["changed"],
        unchanged=counts["unchanged"],
        ignored_columns=[parsed.heading(index) for index in parsed.unused],
        ignored_sheets=parsed.ignored_sheets,
        rows=[describe(row_change) for row_change in listed[: max(lifted, MAX_ROWS_LISTED)]],
        lifted=lifted,
        lifts=_digest_of_lifts(row_changes),
        reading=parsed.reading,
    )


def check_lifts(row_changes: Sequence[RowChange], confirmed: str | None) -> None:
    """Refuse changes that lift other exclusions than the confirmed ones, if any digest is given."""
    if confirmed is not None and confirmed != _digest_of_lifts(row_changes):
        raise LiftsChangedError


def _digest_of_lifts(row_changes: Sequence[RowChange]) -> str:
    lifts = [(change.before, change.changes) for change in row_changes if change.lifts_exclusion]
    return hashlib.sha256(msgspec.json.encode(lifts, order="sorted")).hexdigest()


def _display_value(value: object, column: Column) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return "" if value is None else column.display(value)
