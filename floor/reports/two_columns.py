"""A long, narrow table that runs down two columns.

ReportLab's own BalancedColumns lays its content out again for each height that it tries.
"""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple, Self

from reportlab.platypus import Flowable, Paragraph

from floor.reports.document import MultilineText, Sheet, StyledText
from floor.reports.typography import LINE, paragraph, printable

_GUTTER, _PADDING, _MAX_LINE_LENGTH = 14, 1.6, 500


class _Row(NamedTuple):
    cells: Sequence[tuple[float, Paragraph]]
    """Each with its left edge."""
    height: float
    is_first: bool


class TwoColumns(Flowable):
    def __init__(self, rows: Sequence[_Row], width: float) -> None:
        super().__init__()
        self.rows = rows
        self.width = width
        depths = list(accumulate(row.height for row in rows))
        self.on_the_left = min(
            range(1, len(rows) + 1),
            key=lambda count: max(depths[count - 1], depths[-1] - depths[count - 1]),
        )
        self.height = max(left := depths[self.on_the_left - 1], depths[-1] - left)

    @classmethod
    def of(cls, sheet: Sheet, width: float, size: float) -> Self:
        whole = sum(column.share for column in sheet.columns)
        widths = [(width - _GUTTER) / 2 * column.share / whole for column in sheet.columns]
        return cls([row for cells in sheet.rows for row in _rows(cells, widths, size)], width)

    def split(self, _: float, height: float) -> list[Flowable]:
        taken = 0
        for _column in range(2):
            depths = accumulate(row.height for row in self.rows[taken:])
            taken += sum(depth <= height for depth in depths)
        parts = (self.rows[:taken], self.rows[taken:])
        return [TwoColumns(part, self.width) for part in parts if part] if taken else []

    def draw(self) -> None:
        column = (self.width - _GUTTER) / 2
        self.canv.setStrokeColor(LINE)
        self.canv.setLineWidth(0.4)
        halves = {0: self.rows[: self.on_the_left], column + _GUTTER: self.rows[self.on_the_left :]}
        for left, rows in halves.items():
            top = self.height
            for row in rows:
                if row.is_first:
                    self.canv.line(left, top, left + column, top)
                for edge, words in row.cells:
                    words.drawOn(self.canv, left + edge, top - words.height)
                top -= row.height


def _rows(cells: Sequence[object], widths: Sequence[float], size: float) -> Iterator[_Row]:
    """One for each line of a cell, so that none is too tall for a page."""
    edges = [0, *accumulate(widths)]
    for at, lines in enumerate(zip_longest(*map(_lines, cells))):
        set_out = [
            (edges[n], paragraph(line, size), widths[n]) for n, line in enumerate(lines) if line
        ]
        height = max(words.wrap(width, 0)[1] for _, words, width in set_out)
        yield _Row([(edge, words) for edge, words, _ in set_out], height + _PADDING, at == 0)


def _lines(cell: object) -> Iterator[StyledText]:
    for said in cell.lines if isinstance(cell, MultilineText) else [StyledText(cell)]:
        words = printable(said.words)
        pieces = (
            textwrap.wrap(words, _MAX_LINE_LENGTH) if len(words) > _MAX_LINE_LENGTH else [words]
        )
        yield from (said._replace(words=piece) for piece in pieces)
