"""How a report looks on paper: type, tables, the banner and the page."""

import io
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

REGULAR, BOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"
INK, MUTED = colors.HexColor("#17211d"), colors.HexColor("#5b6661")
LINE, SHADE = colors.HexColor("#d3d9d6"), colors.HexColor("#eef1ef")
GREEN, AMBER, RED = map(colors.HexColor, ("#17663f", "#8a5a00", "#a8231b"))
MARGIN = 48
WIDTH = LETTER[0] - 2 * MARGIN


@cache
def _printable() -> frozenset[int]:
    """Load the fonts, and say which characters they have."""
    folder = resources.files("font_source_sans_pro") / "files"
    fonts = [TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(fonts[0].face.charToGlyph)


def text(
    words: object,
    *,
    size: float = 9,
    bold: bool = False,
    colour: colors.Color = INK,
    right: bool = False,
    struck: bool = False,
    **spacing: Any,
) -> Paragraph:
    """Typed text stays text. A character that the font lacks is printed as its code."""
    known = _printable()
    safe = "".join(c if ord(c) in known or c.isspace() else f"[U+{ord(c):04X}]" for c in str(words))
    style = ParagraphStyle(
        "text",
        fontName=BOLD if bold else REGULAR,
        fontSize=size,
        leading=size * 1.22,
        textColor=colour,
        alignment=TA_RIGHT if right else TA_LEFT,
        **spacing,
    )
    return Paragraph(f"<strike>{escape(safe)}</strike>" if struck else escape(safe), style)


def heading(words: object) -> Paragraph:
    return text(words, size=11.5, bold=True, spaceBefore=11, spaceAfter=3)


def label(words: object, *, right: bool = False) -> Paragraph:
    return text(words, size=8, colour=MUTED, right=right)


def grid(rows: Sequence[Sequence[object]], shares: Sequence[float], *, head: bool = True) -> Table:
    """A table across the page. With `head`, its first row is repeated on every page."""
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, LINE),
        ("LEFTPADDING", (0, 0), (-1, -1), 4),
        ("RIGHTPADDING", (0, 0), (-1, -1), 6),
        ("TOPPADDING", (0, 0), (-1, -1), 1.2),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 2.2),
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    ]
    if head:
        style.append(("BACKGROUND", (0, 0), (-1, 0), SHADE))
    cells = [[c if isinstance(c, Flowable | list) else text(c) for c in row] for row in rows]
    widths = [WIDTH * share / sum(shares) for share in shares]
    return Table(cells, widths, style=style, repeatRows=int(head), splitInRow=1)


def banner(verdict: str, meaning: str, colour: colors.Color) -> Table:
    said = [text(verdict, size=15, bold=True, colour=colour), text(meaning, size=10)]
    style: list[Any] = [
        ("BACKGROUND", (0, 0), (-1, -1), colors.Whiter(colour, 0.09)),
        ("LINEBEFORE", (0, 0), (0, -1), 3, colour),
        ("LEFTPADDING", (0, 0), (-1, -1), 10),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 8),
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    ]
    return Table([[said]], [WIDTH], style=style, spaceBefore=8, spaceAfter=8)


def pdf(title: str, footer: str, flowables: list[Flowable]) -> bytes:
    def sign_page(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(MUTED)
        canvas.drawString(MARGIN, MARGIN / 2, footer)
        canvas.drawRightString(MARGIN + WIDTH, MARGIN / 2, f"Page {canvas.getPageNumber()}")

    frame = Frame(MARGIN, MARGIN - 8, WIDTH, LETTER[1] - 2 * MARGIN + 16, 0, 0, 0, 0)
    pages = [PageTemplate(frames=[frame], onPage=sign_page)]
    BaseDocTemplate(
        written := io.BytesIO(),
        pagesize=LETTER,
        pageTemplates=pages,
        title=title,
        author="floorcall",
        initialFontName=REGULAR,
    ).build(flowables)
    return written.getvalue()
