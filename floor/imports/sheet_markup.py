"""Reads from a sheet's XML what openpyxl leaves out when it reads one row at a time."""

import io
import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.functions import iterparse

from floor.imports.limits import MAX_COLUMNS

_TRUE = ("1", "true")
_WANTED = re.compile(rb"hidden|mergeCell|strike|ht=.0|width=.0")


class SheetMarkup:
    """A sheet's hidden, merged and partly struck cells. Rows count from 1, and columns from 0."""

    def __init__(self, xml: bytes) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.struck_cells: set[tuple[int, int]] = set()
        self.merged: dict[int, dict[int, CellRange]] = defaultdict(dict)
        """The merged ranges are keyed by their first row, and then by their first column."""
        # Most sheets have none of these, and are spared a second parsing.
        if _WANTED.search(xml):
            self._read(xml)

    def _read(self, xml: bytes) -> None:
        row = 0
        for _, element in iterparse(io.BytesIO(xml)):
            match element.tag.rpartition("}")[2]:
                case "row":
                    row = int(float(element.get("r", row + 1)))
                    if _is_hidden(element, "ht"):
                        self.hidden_rows.add(row)
                    element.clear()
                case "col" if "min" in element.attrib and _is_hidden(element, "width"):
                    first, last = int(element.attrib["min"]), int(element.attrib["max"])
                    self.hidden_columns.update(range(max(first - 1, 0), min(last, MAX_COLUMNS)))
                case "c" if element.get("t") == "inlineStr" and _has_struck_text(element):
                    number, column = coordinate_to_tuple(element.attrib["r"])
                    self.struck_cells.add((number, column - 1))
                case "mergeCell":
                    cells = CellRange(element.attrib["ref"])
                    self.merged[cells.min_row][cells.min_col - 1] = cells


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(size, 1)) == 0


def _has_struck_text(cell: Element) -> bool:
    return any(strike.get("val", "1") in _TRUE for strike in cell.iterfind(".//{*}strike"))
