"""Lists a period's timecards, and builds the export for payroll."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import QuerySet

from dealing.phrases import Phrase
from floor import periods
from floor.models import Person, Room, Timecard
from floor.periods import Period
from floor.reports.document import Column, Document, Sheet, numeric_columns
from floor.reports.period_document import period_document

_HOUR = timedelta(hours=1)


def timecards_in(period: Period) -> QuerySet[Timecard]:
    """Return the timecards that began in a period, so that each belongs to one pay period."""
    begun = Timecard.objects.filter(in_at__gte=period.since, in_at__lt=period.until)
    related = begun.select_related("person").prefetch_related("corrections__by")
    return related.order_by("person__name", "person", "in_at")


def payroll_report(period: Period) -> Document:
    room, cards = Room.current(), list(timecards_in(period))
    sheets = [_timecards_sheet(cards, room), _totals_sheet(cards)]
    return period_document("timecards", period, sheets)


def _timecards_sheet(cards: list[Timecard], room: Room) -> Sheet:
    columns = [
        *_person_columns(),
        Column(Phrase("Gaming day"), 1.3),
        Column(Phrase("Clocked in"), 1.6),
        Column(Phrase("Clocked out"), 1.6),
        *numeric_columns(Phrase("Hours")),
        Column(Phrase("Corrections"), 3),
    ]
    rows = [
        [
            *_person_cells(card.person),
            str(periods.day_of(card.in_at, room)),
            card.in_at.astimezone(room.zone),
            card.out_at and card.out_at.astimezone(room.zone),
            None if card.length is None else round(card.length / _HOUR, 2),
            "; ".join(f"{one.by.name}: {one.reason}" for one in card.corrections.all()),
        ]
        for card in cards
    ]
    note = Phrase("A timecard counts on the day on which it began, once it is closed.")
    return Sheet(Phrase("Timecards"), columns, rows, note)


def _totals_sheet(cards: list[Timecard]) -> Sheet:
    lengths = defaultdict[Person, list[timedelta | None]](list)
    for card in cards:
        lengths[card.person].append(card.length)
    rows = [
        [
            *_person_cells(person),
            len(spans),
            spans.count(None),
            round(sum(filter(None, spans), timedelta()) / _HOUR, 2),
        ]
        for person, spans in lengths.items()
    ]
    amounts = numeric_columns(Phrase("Timecards"), Phrase("Still open"), Phrase("Hours"))
    return Sheet(Phrase("Totals"), [*_person_columns(), *amounts], rows)


def _person_columns() -> list[Column]:
    return [
        Column(Phrase("Name"), 2),
        Column(Phrase("Username"), 1.3),
        Column(Phrase("Badge number")),
    ]


def _person_cells(person: Person) -> list[object]:
    return [person.name, person.username, person.badge]
