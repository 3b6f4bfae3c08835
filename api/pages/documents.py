"""A report as a page."""

from collections.abc import Iterator
from typing import Any

from floor.reports import charts
from floor.reports.card_faces import label_and_classes
from floor.reports.document import (
    Cards,
    Chart,
    Document,
    MultilineText,
    Prose,
    Sheet,
    StyledText,
    plain_text,
)


def shown(document: Document) -> dict[str, Any]:
    """For the template `reports/document.html`."""
    return {
        "document": document,
        "facts": [(name, plain_text(fact)) for name, fact in document.facts],
        "sections": [{"title": one.title, **_section(one)} for one in document.sections],
    }


def _section(section: Sheet | Chart | Prose) -> dict[str, Any]:
    match section:
        case Chart():
            return {"image": charts.as_data_url(section)}
        case Prose():
            return {"lines": list(_lines(MultilineText(section.lines)))}
    rows = [
        [
            {"numeric": c.numeric, "lines": list(_lines(v))}
            for v, c in zip(row, section.columns, strict=True)
        ]
        for row in section.rows
    ]
    return {"sheet": section, "rows": rows}


def _lines(cell: object) -> Iterator[tuple[str, str]]:
    """Each with its classes."""
    if isinstance(cell, Cards):
        yield from map(label_and_classes, cell.faces)
        return
    for line in cell.lines if isinstance(cell, MultilineText) else [cell]:
        said = line if isinstance(line, StyledText) else StyledText(line)
        yield plain_text(said), f"line {said.tone}{' bold' * said.bold}{' struck' * said.struck}"
