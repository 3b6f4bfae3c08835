"""Bar charts, drawn once for both the PDF and the page."""

import base64
from typing import Any

from reportlab.graphics import renderSVG
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib import colors

from floor.reports.document import Chart
from floor.reports.typography import INK, LINE, MUTED, REGULAR, printable

_FILLS = [colors.HexColor(code) for code in ("#17663f", "#d9a93a", "#a8231b", "#9aa5a0")]
_HEIGHT, _MAX_BAR_WIDTH, _MAX_LABELS, _FONT_SIZE = 128, 90, 12, 7.5


def draw(chart: Chart, width: float) -> Drawing:
    """The series are stacked."""
    drawing, bars = Drawing(width, _HEIGHT), VerticalBarChart()
    bars.x, bars.y, bars.width, bars.height = 34, 16, int(width) - 40, _HEIGHT - 36
    bars.data = [tuple(values) for values in chart.series.values()]
    bars.groupSpacing, bars.bars.strokeColor = 3, None
    bars.width = min(bars.width, _MAX_BAR_WIDTH * len(chart.labels))
    every = -(-len(chart.labels) // _MAX_LABELS)
    names, scale = bars.categoryAxis, bars.valueAxis
    names.categoryNames = ["" if at % every else printable(n) for at, n in enumerate(chart.labels)]
    names.style, names.visibleTicks = "stacked", False
    scale.valueMin, scale.visibleAxis, scale.visibleTicks = 0, False, False
    scale.visibleGrid, scale.gridStrokeColor, scale.labelTextFormat = True, LINE, "{:,.0f}".format
    if (highest := max(map(sum, zip(*bars.data, strict=True)))) <= 5:
        scale.valueMax, scale.valueStep = max(1, round(highest + 0.49)), 1
    for axis in (names, scale):
        axis.strokeColor = LINE
        axis.labels.fontName, axis.labels.fontSize, axis.labels.fillColor = (
            REGULAR,
            _FONT_SIZE,
            MUTED,
        )
    for at, name in enumerate(chart.series):
        bars.bars[at].fillColor, left = _FILLS[at], 34 + 96 * at
        swatch: dict[str, Any] = {"fillColor": _FILLS[at], "strokeColor": None}
        drawing.add(Rect(left, _HEIGHT - 11, 7, 7, **swatch))
        drawing.add(
            String(left + 10, _HEIGHT - 10, name, fontName=REGULAR, fontSize=8, fillColor=INK)
        )
    drawing.add(bars)
    return drawing


def as_data_url(chart: Chart) -> str:
    """The address of an SVG."""
    svg = renderSVG.drawToString(draw(chart, 516)).replace(REGULAR, "sans-serif")
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
