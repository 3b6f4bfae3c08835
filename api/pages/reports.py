"""Renders the pages for period reports, jobs, signed closes and the journal."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from api.access import AUDITING, OVERSIGHT
from api.pages import documents
from api.pages.access import role_required
from api.v1.support.periods import period_of
from dealing.fields import Unreadable
from floor import journal, periods
from floor.accounts import staff
from floor.models import Close, Job, JournalEntry, Person, Room
from floor.proof import signing
from floor.reports import exports
from floor.reports.period_report import period_report, refuse_if_too_large
from tables.models import Table

PAGE_SIZE = 50


@role_required(OVERSIGHT)
def overview(request: HttpRequest, person: Person, error: str = "") -> HttpResponse:
    context = period_fields(request) | {
        "error": error,
        "jobs": Paginator(Job.objects.select_related("by").order_by("-pk"), 10).get_page(
            request.GET.get("jobs")
        ),
        "closes": Paginator(Close.objects.defer("text").order_by("-pk"), 10).get_page(
            request.GET.get("closes")
        ),
        "fingerprint": signing.fingerprint(),
        "audits": person.has_any_role(AUDITING),
    }
    return render(request, "reports/overview.html", context, status=400 if error else 200)


@role_required(OVERSIGHT)
def period(request: HttpRequest, person: Person) -> HttpResponse:
    try:
        refuse_if_too_large(chosen := period_of(request.GET))
    except Unreadable as error:
        return overview(request, error=f"{error.problem.removesuffix('.')}.")
    report = period_report(chosen)
    exports.record_access(report.title, by=person)
    return render(request, "reports/period.html", documents.template_context(report))


@role_required(OVERSIGHT)
def job(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    return render(request, "reports/job.html", {"job": get_object_or_404(Job, pk=id)})


@role_required(AUDITING)
def journal_entries(request: HttpRequest, person: Person) -> HttpResponse:
    page = Paginator(JournalEntry.objects.order_by("-number"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    entries = [journal.parse_entry(entry.text) for entry in page]
    people = staff.people_by_id(one.by for one in entries)
    rows = [
        (one, one.kind.replace("_", " "), people.get(one.by or 0), one.body.items())
        for one in entries
    ]
    return render(request, "reports/journal.html", {"found": page, "rows": rows})


def period_fields(request: HttpRequest) -> dict[str, Any]:
    """Return the context for `reports/period_fields.html`."""
    room = Room.current()
    hours = timedelta(hours=24 // room.shifts)
    begins = [timedelta(hours=room.day_begins) + hours * part for part in range(room.shifts + 1)]
    clock = [f"{at.seconds // 3600:02}:00" for at in begins]
    return {
        "query": request.GET,
        "today": periods.day_of(timezone.now(), room).isoformat(),
        "shifts": [
            (str(n), f"{n}: {clock[n - 1]} - {clock[n]}") for n in range(1, room.shifts + 1)
        ],
        "tables": Table.objects.real().defer("present"),
    }
