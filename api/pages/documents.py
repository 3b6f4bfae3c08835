"""A report as a page."""

from collections.abc import Iterator
from typing import Any

from floor.reports import charts
from floor.reports.card_faces import written
from floor.reports.document import Cards, Chart, Document, Lines, Prose, Said, Sheet, in_words


def shown(document: Document) -> dict[str, Any]:
    """For the template `reports/document.html`."""
    return {
        "document": document,
        "facts": [(name, in_words(fact)) for name, fact in document.facts],
        "sections": [{"title": one.title, **_section(one)} for one in document.sections],
    }


def _section(section: Sheet | Chart | Prose) -> dict[str, Any]:
    match section:
        case Chart():
            return {"image": charts.as_image(section)}
        case Prose():
            return {"lines": list(_lines(Lines(section.lines)))}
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
        yield from map(written, cell.faces)
        return
    for line in cell.lines if isinstance(cell, Lines) else [cell]:
        said = line if isinstance(line, Said) else Said(line)
        yield in_words(said), f"line {said.tone}{' bold' * said.bold}{' struck' * said.struck}"
