"""`floorcall import` adds or updates staff or players from a CSV or XLSX file."""

import io
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.cli import CommandError
from floor.cli.startup import existing_room
from floor.imports.limits import MAX_BYTES, TooLargeError

if TYPE_CHECKING:
    from floor.imports.outcome import Imported


def run(kind: str, file: Path, preview: bool, data: Path | None, **flags: str | None) -> int:
    """Import the file. `flags` are the options that say how to read it."""
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from None
    # openpyxl warns about styles that it cannot keep, which do not matter here.
    warnings.filterwarnings("ignore", module="openpyxl")
    # A name that the terminal cannot encode must not crash an import that has been saved.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with existing_room(data):
        from floor.imports.errors import BadFile
        from floor.imports.importers import IMPORTERS, LAYOUTS
        from floor.imports.options import parse_options

        given = {name: value for name, value in flags.items() if value is not None}
        try:
            options = parse_options(given, LAYOUTS[kind].columns)
            imported = IMPORTERS[kind](content, by=None, preview=preview, options=options)
        except BadFile as error:
            hints = (gettext("See {flag} in --help.").format(flag=_flag(n)) for n in error.needs)
            raise CommandError("\n".join([f"{file}: {error.problem}", *hints])) from None
        except Unreadable as error:
            raise CommandError(f"{_flag(error.field)}: {error.problem}") from None
        except TooLargeError as error:
            raise CommandError(f"{file}: {error}") from None
        print(*_summary_lines(imported), sep="\n")
    return 0


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _summary_lines(imported: "Imported") -> Iterator[str]:
    """Yield a line for each row that was added or changed, and then the totals."""
    counts = {"added": imported.added, "changed": imported.changed, "unchanged": imported.unchanged}
    for row in imported.rows:
        changes = []
        for change in row.changes:
            before = f"{change.before} -> " if change.before else ""
            changes.append(f"{change.label}: {before}{change.after or '-'}")
        if changes:
            yield f"{'+' if row.action == 'added' else '~'} {row.who} ({'; '.join(changes)})"
    if len(imported.rows) < sum(counts.values()):
        yield gettext("Only the first {count} rows are listed.").format(count=len(imported.rows))
    if imported.lifted:
        yield gettext("Exclusions lifted, shortened or changed: {count}.").format(
            count=imported.lifted
        )
    if imported.ignored_columns:
        yield gettext("Ignored columns: {names}").format(names=", ".join(imported.ignored_columns))
    if imported.ignored_sheets:
        yield gettext("Ignored sheets: {names}").format(names=", ".join(imported.ignored_sheets))
    yield gettext("Added: {added}. Changed: {changed}. Unchanged: {unchanged}.").format(**counts)
    if imported.preview:
        yield gettext("This is a preview. Nothing has changed yet.")
