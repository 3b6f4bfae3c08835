"""The forms that a document can take as a file. Whatever leaves the room is in the journal."""

import hashlib
import io
from collections.abc import Callable
from typing import IO, Any, NamedTuple

from dealing.fields import Unreadable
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
}


class File(NamedTuple):
    name: str
    data: bytes


def export(document: Document, format: str, *, by: Person, sheet: str = "") -> File:
    """With `sheet`, only the table of that name."""
    if sheet:
        if not (chosen := [one for one in document.sheets if one.name == sheet]):
            names = ", ".join(one.name for one in document.sheets)
            raise Unreadable(f"Is not one of this report's tables: {names}", "sheet")
        document = document._replace(name=f"{document.name}-{sheet}", sections=chosen)
    WRITERS[format](document, written := io.BytesIO())
    return record_download(
        File(f"{document.name}.{format}", written.getvalue()), document.title, by=by
    )


def record_download(file: File, title: str, *, by: Person) -> File:
    record_access(title, by=by, file=file.name, sha256=hashlib.sha256(file.data).hexdigest())
    return file


def record_access(title: str, *, by: Person, **about: Any) -> None:
    journal.write("exported" if about else "viewed", by, title=title, **about)
