"""Reports of a period, long jobs, signed closes, the cage's counts, and the journal."""

from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from api.access import AUDITING, COUNTING, OVERSIGHT
from api.pages import documents
from api.pages.access import role_required
from api.pages.forms import MoneyField, TextField, at_the_table, sentence, submitted
from api.v1.support.periods import period_of
from dealing.fields import Unreadable
from dealing.phrases import Money
from floor import journal, periods
from floor.accounts import staff
from floor.cage import drops
from floor.jobs import long_jobs
from floor.models import Close, Drop, Job, JournalEntry, Person, Room
from floor.proof import closes, signing
from floor.reports import exports
from floor.reports.period_report import period_report, refuse_if_too_large
from tables.models import Table

ROWS = 50


class JobForm(forms.Form):
    job = forms.ChoiceField(
        choices=[(f"{k}.{f}", k) for k, formats in long_jobs.FORMATS.items() for f in formats]
    )


class DropForm(forms.Form):
    table = forms.ModelChoiceField(Table.objects.real())
    amount = MoneyField()
    reason = TextField(required=False)


@role_required(OVERSIGHT)
def overview(request: HttpRequest, person: Person, error: str = "") -> HttpResponse:
    if request.POST.get("job") == "page":
        return redirect(_with_period("/reports/period", request, "last_day", "table"))
    asked: list[Job] = []

    def ask(job: str) -> None:
        kind, _, format = job.partition(".")
        asked.append(
            long_jobs.enqueue(kind=kind, format=format, period=period_of(request.POST), by=person)
        )

    if submitted(form := JobForm(request.POST or None), ask):
        return redirect("job", asked[0].pk)
    context = _choosing(request) | {
        "form": form,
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
    status = 400 if error or form.errors else 200
    return render(request, "reports/overview.html", context, status=status)


@role_required(OVERSIGHT)
def period(request: HttpRequest, person: Person) -> HttpResponse:
    try:
        refuse_if_too_large(chosen := period_of(request.GET))
    except Unreadable as error:
        return overview(request, error=sentence(error))
    report = period_report(chosen)
    exports.record_access(report.title, by=person)
    return render(request, "reports/period.html", documents.shown(report))


@role_required(OVERSIGHT)
def job(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    return render(request, "reports/job.html", {"job": get_object_or_404(Job, pk=id)})


@require_POST
@role_required(AUDITING)
def sign_now(request: HttpRequest, person: Person) -> HttpResponse:
    closes.close(by=person)
    return redirect("/reports#closes")


@role_required(COUNTING)
def counts(request: HttpRequest, person: Person) -> HttpResponse:
    """It shows no expected figure: a count is made blind."""

    def count(table: Table, amount: int, reason: str) -> None:
        how: dict[str, Any] = {
            "period": period_of(request.POST),
            "amount": amount,
            "reason": reason,
        }
        at_the_table(request, person, table.pk, partial(drops.count, by=person, **how))

    if submitted(form := DropForm(request.POST or None), count):
        return redirect(_with_period("/counts", request))
    latest = Drop.objects.select_related("table", "by", "correction").order_by("-pk")[:ROWS]
    context = {"form": form, "drops": [(drop, str(Money(drop.amount))) for drop in latest]}
    status = 400 if form.errors else 200
    return render(request, "reports/counts.html", _choosing(request) | context, status=status)


@role_required(AUDITING)
def the_journal(request: HttpRequest, person: Person) -> HttpResponse:
    page = Paginator(JournalEntry.objects.order_by("-number"), ROWS).get_page(
        request.GET.get("page")
    )
    written = [journal.parse_entry(entry.text) for entry in page]
    people = staff.people(one.by for one in written)
    rows = [
        (one, one.kind.replace("_", " "), people.get(one.by or 0), one.body.items())
        for one in written
    ]
    return render(request, "reports/journal.html", {"found": page, "rows": rows})


def _with_period(path: str, request: HttpRequest, *more: str) -> str:
    given = {name: request.POST[name] for name in ("day", "shift", *more) if request.POST.get(name)}
    return f"{path}?{urlencode(given)}"


def _choosing(request: HttpRequest) -> dict[str, Any]:
    """For the template `reports/choosing.html`."""
    room = Room.current()
    hours = timedelta(hours=24 // room.shifts)
    begins = [timedelta(hours=room.day_begins) + hours * part for part in range(room.shifts + 1)]
    clock = [f"{at.seconds // 3600:02}:00" for at in begins]
    return {
        "given": request.POST or request.GET,
        "today": periods.day_of(timezone.now(), room).isoformat(),
        "shifts": [
            (str(n), f"{n}: {clock[n - 1]} - {clock[n]}") for n in range(1, room.shifts + 1)
        ],
        "tables": Table.objects.real().defer("present"),
    }
