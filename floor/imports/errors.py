"""What is wrong with a file, in words that lead to the cell."""

from django.utils.translation import gettext

from dealing.fields import Unreadable
from floor.imports.limits import MAX_ERRORS_LISTED

_MAX_EXCERPT_LENGTH = 60


class BadFile(Unreadable):
    def __init__(self, problem: str) -> None:
        super().__init__(problem, "file")


class CellErrors:
    """Gathered, so that one round of corrections is enough."""

    def __init__(self) -> None:
        self._found: list[tuple[int, str, str, str]] = []

    def add(self, row: int, column: str, value: str, cause: str) -> None:
        self._found.append((row, column, value, cause))

    def check(self) -> None:
        if not self._found:
            return
        lines = [gettext("Nothing was imported. Correct the file, and try again.")]
        for row, column, value, cause in sorted(self._found, key=lambda f: f[0])[
            :MAX_ERRORS_LISTED
        ]:
            place = gettext("Row %(row)s, column %(column)s") % {"row": row, "column": column}
            lines.append(
                f'{place}, "{excerpt(value)}": {cause}.' if value else f"{place}: {cause}."
            )
        if (more := len(self._found) - MAX_ERRORS_LISTED) > 0:
            lines.append(gettext("Errors not listed: %(count)s.") % {"count": more})
        raise BadFile("\n".join(lines))


def excerpt(text: str) -> str:
    """One short line, with nothing in it that a terminal would obey."""
    line = "".join(c if c.isprintable() else " " for c in text[:_MAX_EXCERPT_LENGTH])
    return f"{line}…" if len(text) > _MAX_EXCERPT_LENGTH else line
