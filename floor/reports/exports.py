"""Exports a report as a file, and records every view and download in the journal."""

import hashlib
import io
from collections.abc import Callable
from typing import IO, Any, NamedTuple

from dealing.fields import Unreadable
from dealing.phrases import Words
from floor import journal
from floor.models import Person
from floor.reports import pdf, spreadsheets
from floor.reports.document import Document

WRITERS: dict[str, Callable[[Document, IO[bytes]], None]] = {
    "pdf": pdf.write,
    "csv": spreadsheets.write_csv,
    "xlsx": spreadsheets.write_xlsx,
}
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "json": "application/json",
    "phh": "application/toml",
}


class File(NamedTuple):
    name: str
    data: bytes


def export(document: Document, format: str, *, by: Person, sheet: str = "") -> File:
    """Render the report in a format and record the download. `sheet` selects a single sheet."""
    if sheet:
        if not (
            selected := [candidate for candidate in document.sheets if candidate.name == sheet]
        ):
            names = ", ".join(other.name for other in document.sheets)
            raise Unreadable(f"Is not one of this report's tables: {names}", "sheet")
        document = document._replace(name=f"{document.name}-{sheet}", sections=selected)
    written = io.BytesIO()
    WRITERS[format](document, written)
    return record_download(
        File(f"{document.name}.{format}", written.getvalue()), document.title, by=by
    )


def record_download(file: File, title: Words, *, by: Person) -> File:
    """Record the file's name and hash in the journal, and return the file."""
    record_access(title, by=by, file=file.name, sha256=hashlib.sha256(file.data).hexdigest())
    return file


def record_access(title: Words, *, by: Person, **about: Any) -> None:
    """Record that somebody viewed a report or, if `about` describes a file, exported it.

    The title is recorded in English.
    """
    journal.write("exported" if about else "viewed", by, title=str(title), **about)
