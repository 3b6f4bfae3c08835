"""The errors of an import, worded so that the user can find the cell at fault."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.imports.limits import MAX_ERRORS_LISTED
from floor.imports.options import Reading

_MAX_EXCERPT_LENGTH = 60


class BadFile(Unreadable):
    """The file cannot be imported. `needs` names the options that could make it readable."""

    def __init__(
        self, problem: str, *, reading: Reading | None = None, needs: Collection[str] = ()
    ) -> None:
        super().__init__(problem, "file")
        self.reading = reading
        self.needs = sorted(needs)


class GarbledCell(Unreadable):
    """A cell's text is damaged, perhaps because the file was read in the wrong encoding."""


class CellError(NamedTuple):
    row: int
    column: int
    heading: str
    value: str
    cause: str

    def __str__(self) -> str:
        place = gettext("Row %(row)s, column %(column)s") % {
            "row": self.row,
            "column": self.heading,
        }
        value = f', "{excerpt(self.value)}"' if self.value else ""
        return f"{place}{value}: {self.cause}."


class CellErrors:
    """Collects the errors in a file's cells, so that the user can correct them all at once."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._errors: list[CellError] = []
        self._needs: set[str] = set()

    def add(self, error: CellError, needs: str | None = None) -> None:
        self._errors.append(error)
        if needs:
            self._needs.add(needs)

    def raise_if_any(self) -> None:
        """Raise `BadFile` with the first errors in row order, if there are any."""
        if not self._errors:
            return
        lines = [gettext("Nothing was imported. Correct the file, and try again.")]
        lines += map(str, sorted(self._errors)[:MAX_ERRORS_LISTED])
        if (more := len(self._errors) - MAX_ERRORS_LISTED) > 0:
            lines.append(gettext("Errors not listed: %(count)s.") % {"count": more})
        raise BadFile("\n".join(lines), reading=self._reading, needs=self._needs)


def damaged_file_error() -> BadFile:
    return BadFile(gettext("The file is damaged, or is not CSV or XLSX. Save it again as either."))


def excerpt(text: str) -> str:
    """Shorten text to one line, without control characters that a terminal would act on."""
    line = "".join(c if c.isprintable() else " " for c in text[:_MAX_EXCERPT_LENGTH])
    return f"{line}…" if len(text) > _MAX_EXCERPT_LENGTH else line
