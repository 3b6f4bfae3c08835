"""Renders a report as a PDF, with ReportLab."""

import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import IO, Any

from django.utils import translation
from reportlab.lib import colors
from reportlab.lib.pagesizes import LETTER
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageTemplate,
    Table,
)

from dealing.phrases import Phrase
from floor.reports import charts
from floor.reports.card_faces import CardRow
from floor.reports.document import (
    Cards,
    Chart,
    Document,
    MultilineText,
    Prose,
    Sheet,
    StyledText,
    Verdict,
    plain_text,
)
from floor.reports.two_columns import TwoColumns
from floor.reports.typography import LINE, MUTED, REGULAR, SHADE, TONE_COLORS, paragraph, printable

_MARGIN = 42
_WIDTH = LETTER[0] - 2 * _MARGIN
_HEIGHT = LETTER[1] - 70
_PAGE_NUMBER_WIDTH = 50
_BODY_SIZE = 8.5
_SMALL_SIZE = 7.5
# ReportLab shares font state between documents, so only one thread may build at a time.
_reportlab_lock = threading.Lock()


class _Grid(Table):
    """A table that moves a row whole to the next page, unless no page is tall enough for it."""

    def split(self, width: float, height: float) -> list[Flowable]:
        self.splitInRow = int(height > _HEIGHT - 1)
        return list(super().split(width, height))


def write(document: Document, file: IO[bytes]) -> None:
    """Write the report as a letter-size PDF."""

    def draw_footer(canvas: Canvas, _: BaseDocTemplate) -> None:
        made = Phrase("made {time}", time=printable(document.made_at))
        page = Phrase("Page {number}", number=canvas.getPageNumber())
        canvas.setFont(REGULAR, _SMALL_SIZE)
        canvas.setFillColor(MUTED)
        canvas.drawString(_MARGIN, 22, _footer(printable(document.title), printable(made)))
        canvas.drawRightString(_MARGIN + _WIDTH, 22, printable(page))

    frame = Frame(_MARGIN, 36, _WIDTH, _HEIGHT, 0, 0, 0, 0)
    with _reportlab_lock, translation.override(document.language):
        flowables = list(_flowables(document))
        BaseDocTemplate(
            file,
            pagesize=LETTER,
            pageTemplates=[PageTemplate(frames=[frame], onPage=draw_footer)],
            title=plain_text(document.title),
            lang=document.language,
            author="floorcall",
            initialFontName=REGULAR,
        ).build(flowables)


def _footer(title: str, made: str) -> str:
    """Return the footer's text, with a long title cut short so that the page number has room."""
    text = f"floorcall · {title} · {made}"
    while title and stringWidth(text, REGULAR, _SMALL_SIZE) > _WIDTH - _PAGE_NUMBER_WIDTH:
        title = title[:-1]
        text = f"floorcall · {title}… · {made}"
    return text


def _flowables(document: Document) -> Iterator[Flowable]:
    if document.room:
        yield paragraph(StyledText(document.room, "muted"), 10)
    yield paragraph(StyledText(document.title, bold=True), 17, spaceAfter=5)
    if document.verdict:
        yield _banner(document.verdict)
    cells = [
        cell
        for name, fact in document.facts
        for cell in (_cell(StyledText(name, "muted"), _SMALL_SIZE), _cell(fact, _BODY_SIZE))
    ]
    cells += [""] * (-len(cells) % 4)  # Two facts go in a row, so pad the last row.
    yield _grid(
        [cells[start : start + 4] for start in range(0, len(cells), 4)], (1.1, 4.9, 1.1, 4.9)
    )
    for section in document.sections:
        yield CondPageBreak(160 if isinstance(section, Chart) else 85)
        yield paragraph(StyledText(section.title, bold=True), 10.5, spaceBefore=8, spaceAfter=2)
        match section:
            case Sheet():
                yield from _sheet(section)
            case Chart():
                yield charts.draw(section, _WIDTH)
            case Prose():
                yield from (paragraph(line, _BODY_SIZE) for line in section.lines)


def _sheet(sheet: Sheet) -> Iterator[Flowable]:
    if not sheet.rows:
        yield paragraph(StyledText(Phrase("None."), "muted"), _BODY_SIZE)
        return
    yield TwoColumns.of(sheet, _WIDTH, _SMALL_SIZE) if sheet.dense else _table(sheet)
    if sheet.note:
        yield paragraph(StyledText(sheet.note, "muted"), _SMALL_SIZE, spaceBefore=2)


def _table(sheet: Sheet) -> Table:
    columns = sheet.columns
    head = [
        _cell(StyledText(column.title, "muted"), _SMALL_SIZE, column.numeric) for column in columns
    ]
    rows = [
        [
            _cell(value, _BODY_SIZE, column.numeric)
            for value, column in zip(row, columns, strict=True)
        ]
        for row in sheet.rows
    ]
    style: list[Any] = [("BACKGROUND", (0, 0), (-1, 0), SHADE)]
    for index, (left, right) in enumerate(pairwise(columns), start=1):
        # Without extra padding, right-aligned text would touch left-aligned text.
        if left.numeric and not right.numeric:
            style.append(("LEFTPADDING", (index, 0), (index, -1), 14))
    if sheet.has_total:
        style.append(("LINEABOVE", (0, -1), (-1, -1), 0.8, MUTED))
    return _grid([head, *rows], [column.share for column in columns], style)


def _cell(value: object, size: float, right: bool = False) -> object:
    match value:
        case Cards(faces=faces):
            return CardRow(faces)
        case MultilineText(lines=lines):
            return [paragraph(line, size, right=right) for line in lines]
    return paragraph(
        value if isinstance(value, StyledText) else StyledText(value), size, right=right
    )


def _grid(
    rows: list[list[object]], shares: Sequence[float], header_style: Sequence[Any] = ()
) -> Table:
    """Return a full-width table. Given a `header_style`, its first row repeats on every page."""
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, LINE),
        ("LEFTPADDING", (0, 0), (-1, -1), 3),
        ("RIGHTPADDING", (0, 0), (-1, -1), 3),
        ("TOPPADDING", (0, 0), (-1, -1), 0.8),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1.6),
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        *header_style,
    ]
    widths = [_WIDTH * share / sum(shares) for share in shares]
    return _Grid(rows, widths, style=style, repeatRows=1 if header_style else 0)


def _banner(verdict: Verdict) -> Table:
    word = paragraph(StyledText(verdict.word, verdict.tone, bold=True), 14)
    style: list[Any] = [
        ("BACKGROUND", (0, 0), (-1, -1), colors.Whiter(TONE_COLORS[verdict.tone], 0.09)),
        ("LINEBEFORE", (0, 0), (0, -1), 3, TONE_COLORS[verdict.tone]),
        ("LEFTPADDING", (0, 0), (-1, -1), 10),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 6),
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    ]
    paragraphs = [word, paragraph(StyledText(verdict.meaning), 9.5)]
    return Table([[paragraphs]], [_WIDTH], style=style, spaceAfter=5)
