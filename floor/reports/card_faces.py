"""Draws playing cards in reports.

In a PDF the suits are drawn as shapes, so that they need no font and survive a photocopier.
"""

import math
from collections.abc import Sequence

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from dealing.cards import JOKER, UNSEEN
from dealing.game import Face
from floor.reports.typography import AMBER, BOLD, GREEN, INK, MUTED, RED, REGULAR

_WIDTH = 26
_HEIGHT = 15
_GAP = 3
_SPANISH_SUIT_COLORS = {"o": AMBER, "c": RED, "e": colors.HexColor("#0b4fc4"), "b": GREEN}
_SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_FACE_DOWN = colors.HexColor("#cfd6d2")


def label_and_classes(face: Face) -> tuple[str, str]:
    """Return a card's text and CSS classes, for a report shown as a web page."""
    card = face.card
    classes = "face down" if face.down else "face"
    if card in (JOKER, UNSEEN):
        return "Joker" if card == JOKER else "?", classes
    rank, suit = card[:-1], card[-1]
    if face.pack == "spanish":
        return rank, f"{classes} spanish-{suit}"
    # U+FE0E keeps the browser from drawing the suit as an emoji.
    return f"{rank.replace('T', '10')}{_SUIT_SYMBOLS[suit]}\ufe0e", f"{classes} suit-{suit}"


class CardRow(Flowable):
    """A ReportLab flowable that draws cards side by side, wrapping to the available width."""

    def __init__(self, faces: Sequence[Face]) -> None:
        super().__init__()
        self.faces = faces
        self.cards_per_row = 1

    def wrap(self, available_width: float, _: float) -> tuple[float, float]:
        self.cards_per_row = max(1, int((available_width + _GAP) // (_WIDTH + _GAP)))
        rows = math.ceil(len(self.faces) / self.cards_per_row)
        self.width, self.height = available_width, max(0, rows * (_HEIGHT + _GAP) - _GAP)
        return self.width, self.height

    def draw(self) -> None:
        for index, face in enumerate(self.faces):
            row, column = divmod(index, self.cards_per_row)
            self.canv.saveState()
            top = self.height - row * (_HEIGHT + _GAP)
            self.canv.translate(column * (_WIDTH + _GAP), top - _HEIGHT)
            _draw_card(self.canv, face)
            self.canv.restoreState()


def _draw_card(canvas: Canvas, face: Face) -> None:
    canvas.setLineWidth(0.5)
    canvas.setStrokeColor(MUTED)
    canvas.setFillColor(_FACE_DOWN if face.down else colors.white)
    canvas.roundRect(0, 0, _WIDTH, _HEIGHT, 2.5, fill=1)
    if face.card in (JOKER, UNSEEN):
        canvas.setFillColor(INK)
        canvas.setFont(BOLD if face.card == JOKER else REGULAR, 8.5)
        canvas.drawCentredString(_WIDTH / 2, 4.6, "Joker" if face.card == JOKER else "?")
        return
    rank, suit = face.card[:-1], face.card[-1]
    is_spanish = face.pack == "spanish"
    canvas.setFillColor(_SPANISH_SUIT_COLORS[suit] if is_spanish else RED if suit in "dh" else INK)
    canvas.setFont(BOLD, 11)
    canvas.drawCentredString(8, 3.9, rank.replace("T", "10"))
    canvas.saveState()
    canvas.translate(19.5 if rank == "T" else 18, _HEIGHT / 2)
    canvas.scale(4.4, 4.4)
    if is_spanish:
        _draw_spanish_suit(canvas, suit)
    else:
        _draw_french_suit(canvas, suit)
    canvas.restoreState()


def _draw_french_suit(canvas: Canvas, suit: str) -> None:
    """Draw a club, diamond, heart or spade within the square from -1 to 1."""
    if suit == "d":
        _fill_polygon(canvas, (0, 1), (0.78, 0), (0, -1), (-0.78, 0))
        return
    if suit == "c":
        lobes = [(0, 0.52), (-0.5, -0.17), (0.5, -0.17)]
    else:
        up = 1 if suit == "h" else -1
        level = 0.42 if suit == "h" else -0.18
        lobes = [(-0.45, level), (0.45, level)]
        _fill_polygon(
            canvas, (-0.8, level - 0.28 * up), (0, -up), (0.8, level - 0.28 * up), (0, level)
        )
    for x, y in lobes:
        canvas.circle(x, y, 0.45, stroke=0, fill=1)
    if suit != "h":
        _fill_polygon(canvas, (0, 0.3), (0.3, -1), (-0.3, -1))


def _draw_spanish_suit(canvas: Canvas, suit: str) -> None:
    """Draw a coin (o), cup (c), sword (e) or club (b) at the same scale as a French suit."""
    if suit == "o":
        canvas.circle(0, 0, 0.9, stroke=0, fill=1)
        canvas.setFillColor(colors.white)
        _fill_polygon(canvas, (0, 0.5), (0.5, 0), (0, -0.5), (-0.5, 0))
    elif suit == "c":
        _fill_polygon(canvas, (-0.8, 0.95), (0.8, 0.95), (0.6, 0.2), (0, -0.2), (-0.6, 0.2))
        _fill_polygon(
            canvas, (0.1, 0), (0.12, -0.65), (0.6, -1), (-0.6, -1), (-0.12, -0.65), (-0.1, 0)
        )
    elif suit == "e":
        _fill_polygon(canvas, (0, 1.15), (0.22, 0.75), (0.14, -1.1), (-0.14, -1.1), (-0.22, 0.75))
        canvas.rect(-0.6, -0.62, 1.2, 0.22, stroke=0, fill=1)
    else:
        _fill_polygon(canvas, (-0.65, -0.9), (-0.4, -1.05), (0.72, 0.38), (0, 0.85))
        canvas.circle(0.36, 0.62, 0.43, stroke=0, fill=1)


def _fill_polygon(canvas: Canvas, *corners: tuple[float, float]) -> None:
    path = canvas.beginPath()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    canvas.drawPath(path, stroke=0, fill=1)
