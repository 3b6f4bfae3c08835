"""Draws bar charts, with the same code for the PDF and the web page."""

import base64
import math

from reportlab.graphics import renderSVG
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib import colors

from floor.reports.document import Chart
from floor.reports.typography import INK, LINE, MUTED, REGULAR, printable

_FILLS = [colors.HexColor(code) for code in ("#17663f", "#d9a93a", "#a8231b", "#9aa5a0")]
_HEIGHT = 128
_LEFT = 34
_MAX_BAR_WIDTH = 90
_MAX_LABELS = 12
_FONT_SIZE = 7.5


def draw(chart: Chart, width: float) -> Drawing:
    """Draw the chart as stacked bars, with a legend above them."""
    drawing = Drawing(width, _HEIGHT)
    bars = VerticalBarChart()
    bars.x, bars.y = _LEFT, 16
    bars.width = min(int(width) - 40, _MAX_BAR_WIDTH * len(chart.labels))
    bars.height = _HEIGHT - 36
    bars.data = [tuple(values) for values in chart.series.values()]
    bars.groupSpacing = 3
    bars.bars.strokeColor = None
    _style_axes(bars, chart)
    for index, name in enumerate(chart.series):
        bars.bars[index].fillColor = _FILLS[index]
        left = _LEFT + 96 * index
        swatch = Rect(left, _HEIGHT - 11, 7, 7)
        swatch.fillColor = _FILLS[index]
        swatch.strokeColor = None
        drawing.add(swatch)
        drawing.add(
            String(left + 10, _HEIGHT - 10, name, fontName=REGULAR, fontSize=8, fillColor=INK)
        )
    drawing.add(bars)
    return drawing


def _style_axes(bars: VerticalBarChart, chart: Chart) -> None:
    x_axis = bars.categoryAxis
    y_axis = bars.valueAxis
    label_step = math.ceil(len(chart.labels) / _MAX_LABELS)
    x_axis.categoryNames = [
        "" if index % label_step else printable(label) for index, label in enumerate(chart.labels)
    ]
    x_axis.style = "stacked"
    y_axis.valueMin = 0
    y_axis.visibleAxis = False
    y_axis.visibleGrid = True
    y_axis.gridStrokeColor = LINE
    y_axis.labelTextFormat = "{:,.0f}".format
    highest = max(map(sum, zip(*chart.series.values(), strict=True)))
    if highest <= 5:
        # ReportLab would choose fractional steps, whose rounded labels repeat.
        y_axis.valueMax = max(1, round(highest + 0.49))
        y_axis.valueStep = 1
    for axis in (x_axis, y_axis):
        axis.visibleTicks = False
        axis.strokeColor = LINE
        axis.labels.fontName = REGULAR
        axis.labels.fontSize = _FONT_SIZE
        axis.labels.fillColor = MUTED


def as_data_url(chart: Chart) -> str:
    """Return the chart as an SVG in a `data:` URL."""
    svg = renderSVG.drawToString(draw(chart, 516)).replace(REGULAR, "sans-serif")
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
