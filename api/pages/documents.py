"""Turns a report `Document` into the context of the template that shows it as a page."""

from collections.abc import Iterator
from typing import Any

from django.utils import translation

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


def template_context(document: Document) -> dict[str, Any]:
    """Return the context for `reports/document.html`."""
    with translation.override(document.language):
        verdict = document.verdict
        return {
            "document": document,
            "heading": plain_text(document.title),
            "verdict": verdict
            and verdict._replace(
                word=plain_text(verdict.word), meaning=plain_text(verdict.meaning)
            ),
            "facts": [(plain_text(name), plain_text(fact)) for name, fact in document.facts],
            "sections": [
                {"title": plain_text(one.title), **_section(one)} for one in document.sections
            ],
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
    columns = [column._replace(title=plain_text(column.title)) for column in section.columns]
    sheet = section._replace(columns=columns, note=plain_text(section.note))
    return {"sheet": sheet, "rows": rows}


def _lines(cell: object) -> Iterator[tuple[str, str]]:
    """Yield the text and the CSS classes of each line or card in a cell."""
    if isinstance(cell, Cards):
        yield from map(label_and_classes, cell.faces)
        return
    for line in cell.lines if isinstance(cell, MultilineText) else [cell]:
        text = line if isinstance(line, StyledText) else StyledText(line)
        classes = f"line {text.tone}"
        if text.bold:
            classes += " bold"
        if text.struck:
            classes += " struck"
        yield plain_text(text), classes
