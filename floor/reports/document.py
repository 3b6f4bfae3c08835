"""A report before it has a form. The page, the PDF and the spreadsheets are all made from this."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from dealing.game import Face

Tone = Literal["plain", "muted", "good", "warn", "bad"]


class StyledText(NamedTuple):
    """Words with a look."""

    words: object
    tone: Tone = "plain"
    bold: bool = False
    struck: bool = False


class MultilineText(NamedTuple):
    """Several of them in one cell."""

    lines: Sequence[StyledText]


class Cards(NamedTuple):
    faces: Sequence[Face]


class Column(NamedTuple):
    title: str
    share: float = 1
    numeric: bool = False


class Sheet(NamedTuple):
    """A cell is `Said`, `Lines`, `Cards`, `Money`, a number, a local time, text, or None."""

    title: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[object]]
    note: str = ""
    dense: bool = False
    """On paper, it runs down two columns in small type."""
    has_total: bool = False

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "-", self.title.partition(",")[0].lower())


class Chart(NamedTuple):
    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]


class Prose(NamedTuple):
    title: str
    lines: Sequence[StyledText]


class Verdict(NamedTuple):
    word: str
    meaning: str
    tone: Tone


class Document(NamedTuple):
    name: str
    """Of its file, without the ending."""
    title: str
    room: str
    made_at: datetime
    verdict: Verdict | None
    facts: Sequence[tuple[str, object]]
    sections: Sequence[Sheet | Chart | Prose]

    @property
    def sheets(self) -> list[Sheet]:
        return [section for section in self.sections if isinstance(section, Sheet)]


def numeric_columns(*titles: str, share: float = 1) -> list[Column]:
    return [Column(title, share, numeric=True) for title in titles]


def plain_text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case StyledText(words=words):
            return plain_text(words)
        case MultilineText(lines=lines):
            return " ".join(map(plain_text, lines))
        case Cards(faces=faces):
            return " ".join(f"({face.card})" if face.down else face.card for face in faces)
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M:%S %Z}"
    return f"{cell:,}" if type(cell) is int else str(cell)


def humanize(code: str) -> str:
    return code.replace("_", " ").capitalize()
