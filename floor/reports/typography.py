"""The fonts, colors and paragraph styles of PDF reports."""

import unicodedata
from functools import cache
from importlib import resources
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from floor.reports.document import StyledText, Tone, plain_text

REGULAR = "SourceSansPro-Regular"
BOLD = "SourceSansPro-Semibold"
INK = colors.HexColor("#17211d")
MUTED = colors.HexColor("#5b6661")
LINE = colors.HexColor("#d3d9d6")
SHADE = colors.HexColor("#eef1ef")
GREEN, AMBER, RED = map(colors.HexColor, ("#17663f", "#8a5a00", "#a8231b"))
TONE_COLORS: dict[Tone, colors.Color] = {
    "plain": INK,
    "muted": MUTED,
    "good": GREEN,
    "warn": AMBER,
    "bad": RED,
}


def printable(value: object) -> str:
    """Return the value as text, with each character that the font lacks shown as its code point."""
    known = _load_fonts()
    composed = unicodedata.normalize("NFC", plain_text(value))
    return "".join(
        char if ord(char) in known or char.isspace() else f"[U+{ord(char):04X}]"
        for char in composed
    )


def paragraph(styled: StyledText, size: float, *, right: bool = False, **spacing: Any) -> Paragraph:
    """Return a ReportLab paragraph. The text is escaped, so it cannot inject markup."""
    safe = escape(printable(styled.text))
    style = _style(size, styled.bold, styled.tone, right, **spacing)
    return Paragraph(f"<strike>{safe}</strike>" if styled.struck else safe, style)


@cache
def _style(size: float, bold: bool, tone: Tone, right: bool, **spacing: Any) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=BOLD if bold else REGULAR,
        fontSize=size,
        leading=size * 1.2,
        textColor=TONE_COLORS[tone],
        alignment=TA_RIGHT if right else TA_LEFT,
        **spacing,
    )


@cache
def _load_fonts() -> frozenset[int]:
    """Register the fonts with ReportLab, and return the code points that they can draw."""
    folder = resources.files("font_source_sans_pro") / "files"
    fonts = [TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(fonts[0].face.charToGlyph)
