"""A ReportLab flowable that sets a long, narrow table in two columns.

ReportLab's own `BalancedColumns` is slower, because it lays out its content again for each height
that it tries.
"""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple, Self

from reportlab.platypus import Flowable, Paragraph

from floor.reports.document import MultilineText, Sheet, StyledText
from floor.reports.typography import LINE, paragraph, printable

_GUTTER = 14
_PADDING = 1.6
_MAX_LINE_LENGTH = 500


class _Row(NamedTuple):
    """One printed line of the table. `is_first` marks the first line of a row of the sheet."""

    cells: Sequence[tuple[float, Paragraph]]
    """Each paragraph comes with the x coordinate of its left edge."""
    height: float
    is_first: bool


class TwoColumns(Flowable):
    """Divides its rows between two columns so that their heights are as even as possible."""

    def __init__(self, rows: Sequence[_Row], width: float) -> None:
        super().__init__()
        self.rows = rows
        self.width = width
        depths = list(accumulate(row.height for row in rows))
        self.left_count = min(
            range(1, len(rows) + 1),
            key=lambda count: max(depths[count - 1], depths[-1] - depths[count - 1]),
        )
        left_height = depths[self.left_count - 1]
        self.height = max(left_height, depths[-1] - left_height)

    @classmethod
    def of(cls, sheet: Sheet, width: float, font_size: float) -> Self:
        """Lay out a sheet at this total width and font size."""
        total_share = sum(column.share for column in sheet.columns)
        widths = [(width - _GUTTER) / 2 * column.share / total_share for column in sheet.columns]
        return cls([row for cells in sheet.rows for row in _rows(cells, widths, font_size)], width)

    def split(self, _: float, height: float) -> list[Flowable]:
        """Split the rows into those that fit in two columns of this height, and the rest."""
        fitting = 0
        for _column in range(2):
            depths = accumulate(row.height for row in self.rows[fitting:])
            fitting += sum(depth <= height for depth in depths)
        parts = (self.rows[:fitting], self.rows[fitting:])
        return [TwoColumns(part, self.width) for part in parts if part] if fitting else []

    def draw(self) -> None:
        column_width = (self.width - _GUTTER) / 2
        self.canv.setStrokeColor(LINE)
        self.canv.setLineWidth(0.4)
        columns = [
            (0, self.rows[: self.left_count]),
            (column_width + _GUTTER, self.rows[self.left_count :]),
        ]
        for left, rows in columns:
            top = self.height
            for row in rows:
                if row.is_first:
                    self.canv.line(left, top, left + column_width, top)
                for edge, text in row.cells:
                    text.drawOn(self.canv, left + edge, top - text.height)
                top -= row.height


def _rows(cells: Sequence[object], widths: Sequence[float], font_size: float) -> Iterator[_Row]:
    """Yield a `_Row` for each line of the cells, so that no row is too tall for a page."""
    edges = [0, *accumulate(widths)]
    for index, lines in enumerate(zip_longest(*map(_lines, cells))):
        placed = [
            (edges[n], paragraph(line, font_size), widths[n])
            for n, line in enumerate(lines)
            if line
        ]
        height = max(text.wrap(width, 0)[1] for _, text, width in placed)
        yield _Row([(edge, text) for edge, text, _ in placed], height + _PADDING, index == 0)


def _lines(cell: object) -> Iterator[StyledText]:
    for styled in cell.lines if isinstance(cell, MultilineText) else [StyledText(cell)]:
        text = printable(styled.text)
        pieces = textwrap.wrap(text, _MAX_LINE_LENGTH) if len(text) > _MAX_LINE_LENGTH else [text]
        yield from (styled._replace(text=piece) for piece in pieces)
