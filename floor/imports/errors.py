"""The errors of an import, worded so that the user can find the cell at fault."""

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.imports.limits import MAX_ERRORS_LISTED

_MAX_EXCERPT_LENGTH = 60


class BadFile(Unreadable):
    """The file cannot be imported. The message is shown to the user."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem, "file")


class CellErrors:
    """Collects the errors in a file's cells, so that the user can correct them all at once."""

    def __init__(self) -> None:
        self._errors: list[tuple[int, str, str, str]] = []

    def add(self, row: int, column: str, value: str, cause: str) -> None:
        self._errors.append((row, column, value, cause))

    def raise_if_any(self) -> None:
        """Raise `BadFile` with the first errors in row order, if there are any."""
        if not self._errors:
            return
        lines = [gettext("Nothing was imported. Correct the file, and try again.")]
        for row, column, value, cause in sorted(self._errors, key=lambda error: error[0])[
            :MAX_ERRORS_LISTED
        ]:
            place = gettext("Row %(row)s, column %(column)s") % {"row": row, "column": column}
            lines.append(
                f'{place}, "{excerpt(value)}": {cause}.' if value else f"{place}: {cause}."
            )
        if (more := len(self._errors) - MAX_ERRORS_LISTED) > 0:
            lines.append(gettext("Errors not listed: %(count)s.") % {"count": more})
        raise BadFile("\n".join(lines))


def excerpt(text: str) -> str:
    """Shorten text to one line, without control characters that a terminal would act on."""
    line = "".join(c if c.isprintable() else " " for c in text[:_MAX_EXCERPT_LENGTH])
    return f"{line}…" if len(text) > _MAX_EXCERPT_LENGTH else line
