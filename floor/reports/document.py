"""The format-independent model of a report, from which its page, PDF and spreadsheets are made."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils.translation import gettext

from dealing.game import Face
from dealing.phrases import Phrase, Words

Tone = Literal["plain", "muted", "good", "warn", "bad"]


class StyledText(NamedTuple):
    """A value to display, with its color and emphasis."""

    text: object
    tone: Tone = "plain"
    bold: bool = False
    struck: bool = False


class MultilineText(NamedTuple):
    """Several lines of styled text in one cell."""

    lines: Sequence[StyledText]


class Cards(NamedTuple):
    """A row of cards in one cell."""

    faces: Sequence[Face]


class Column(NamedTuple):
    """A column of a sheet. `share` is its width relative to the other columns."""

    title: Words
    share: float = 1
    numeric: bool = False


class Sheet(NamedTuple):
    """A table in a report.

    A cell is `StyledText`, `MultilineText`, `Cards`, `Money`, a number, a local time, a `Phrase`,
    a string or None.
    """

    title: Words
    columns: Sequence[Column]
    rows: Iterable[Sequence[object]]
    note: Words = ""
    dense: bool = False
    """In a PDF, a dense sheet is set in two columns of small type."""
    has_total: bool = False

    @property
    def name(self) -> str:
        """Return a slug of the English title, by which a request can select this sheet."""
        return re.sub(r"\W+", "-", str(self.title).partition(",")[0].lower())


class Chart(NamedTuple):
    """A stacked bar chart, with one value in each series for each label."""

    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]


class Prose(NamedTuple):
    """A section of text."""

    title: Words
    lines: Sequence[StyledText]


class Verdict(NamedTuple):
    """The conclusion that is shown in a banner at the top of a report."""

    word: Words
    meaning: Words
    tone: Tone


class Document(NamedTuple):
    """A whole report. `facts` are the labeled values shown above its sections."""

    name: str
    """This is the file name, without an extension."""
    title: Words
    """`str` gives it in English, as the journal records it."""
    room: str
    made_at: datetime
    verdict: Verdict | None
    facts: Sequence[tuple[Words, object]]
    sections: Sequence[Sheet | Chart | Prose]
    language: str = "en"
    """Its phrases are rendered in this language, whoever asks for it."""

    @property
    def sheets(self) -> list[Sheet]:
        return [section for section in self.sections if isinstance(section, Sheet)]


def numeric_columns(*titles: Words, share: float = 1) -> list[Column]:
    return [Column(title, share, numeric=True) for title in titles]


def plain_text(cell: object) -> str:
    """Return any cell as unstyled text in the active language, with down cards in parentheses."""
    match cell:
        case None:
            return ""
        case StyledText(text=text):
            return plain_text(text)
        case MultilineText(lines=lines):
            return " ".join(map(plain_text, lines))
        case Cards(faces=faces):
            return " ".join(f"({face.card})" if face.down else face.card for face in faces)
        case Phrase():
            return cell.render(gettext)
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M:%S %Z}"
    return f"{cell:,}" if type(cell) is int else str(cell)


def humanize(code: str) -> str:
    """Turn a code such as "not_verifiable" into a label such as "Not verifiable"."""
    return code.replace("_", " ").capitalize()
