"""Cards as a report draws them. Suits are drawn, so that they need no font and survive a copier."""

from collections.abc import Sequence

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from dealing.cards import JOKER, UNSEEN
from dealing.game import Face
from floor.reports.typography import AMBER, BOLD, GREEN, INK, MUTED, RED, REGULAR

_WIDTH, _HEIGHT, _GAP = 26, 15, 3
_SPANISH_SUIT_COLORS = {"o": AMBER, "c": RED, "e": colors.HexColor("#0b4fc4"), "b": GREEN}
_FACE_DOWN = colors.HexColor("#cfd6d2")


def label_and_classes(face: Face) -> tuple[str, str]:
    """For a page: its words, and its classes. The page has the French suits in its font."""
    card, classes = face.card, f"face{' down' * face.down}"
    if card in (JOKER, UNSEEN):
        return "Joker" if card == JOKER else "?", classes
    if face.pack == "spanish":
        return card[:-1], f"{classes} spanish-{card[-1]}"
    pip = "♣♦♥♠"["cdhs".index(card[-1])]
    return f"{card[:-1].replace('T', '10')}{pip}\ufe0e", f"{classes} suit-{card[-1]}"


class CardRow(Flowable):
    def __init__(self, faces: Sequence[Face]) -> None:
        super().__init__()
        self.faces = faces
        self.in_a_row = 1

    def wrap(self, room: float, _: float) -> tuple[float, float]:
        self.in_a_row = max(1, int((room + _GAP) // (_WIDTH + _GAP)))
        rows = -(-len(self.faces) // self.in_a_row)
        self.width, self.height = room, max(0, rows * (_HEIGHT + _GAP) - _GAP)
        return self.width, self.height

    def draw(self) -> None:
        for at, face in enumerate(self.faces):
            row, place = divmod(at, self.in_a_row)
            self.canv.saveState()
            top = self.height - row * (_HEIGHT + _GAP)
            self.canv.translate(place * (_WIDTH + _GAP), top - _HEIGHT)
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
    canvas.translate(18, _HEIGHT / 2)
    canvas.scale(4.4, 4.4)
    (_draw_spanish_suit if is_spanish else _draw_french_suit)(canvas, suit)
    canvas.restoreState()


def _draw_french_suit(canvas: Canvas, suit: str) -> None:
    """Within the square from -1 to 1."""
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
    """A coin, a cup, a sword or a stick."""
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
