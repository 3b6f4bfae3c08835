"""Gives the report of a period its heading and its file name."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.text import slugify

from floor.models import Room
from floor.periods import Period
from floor.reports.document import Chart, Document, Sheet
from floor.reports.naming import table_slug
from tables.models import Table


def period_document(kind: str, period: Period, sections: Sequence[Sheet | Chart]) -> Document:
    room = Room.current()
    since, until = (moment.astimezone(room.zone) for moment in (period.since, period.until))
    table = Table.objects.get(pk=period.table) if period.table else None
    facts = [
        ("From", since),
        ("To", until),
        ("Tables", table.name if table else "All"),
        ("Hours", f"{(period.until - period.since) / timedelta(hours=1):g}"),
    ]
    name = f"{kind}-{slugify(period.title.partition(',')[0])}"
    if table:
        name += f"-{table_slug(table)}"
    now = timezone.now().astimezone(room.zone)
    return Document(name, period.title, room.name, now, None, facts, sections)
