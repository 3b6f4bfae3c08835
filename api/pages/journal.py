"""Renders the journal in words, with its search."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from api.access import AUDITING
from api.pages.access import role_required
from api.pages.search import PAGE_SIZE, errors_of
from api.v1.support.pagination import MAX_ID
from dealing.fields import Unreadable
from floor import periods
from floor.models import JournalEntry, Person
from floor.reports import journal_lines
from floor.reports.journal_lines import GROUPS


class JournalSearch(forms.Form):
    words = forms.CharField(required=False, max_length=200)
    about = forms.ChoiceField(required=False, choices=[(group, group) for group in GROUPS])
    by = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    before = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)

    def entries(self) -> QuerySet[JournalEntry]:
        """Return the entries that the filters admit, which are then searched for the words."""
        asked, found = self.cleaned_data, JournalEntry.objects.all()
        if asked["about"]:
            found = found.filter(kind__in=GROUPS[asked["about"]][1])
        if asked["day"]:
            period = periods.from_parameters(day=asked["day"])
            since, until = map(journal_lines.first_number_since, (period.since, period.until))
            found = found.filter(number__gte=since, number__lt=until)
        return found.filter(number__lt=asked["before"] or MAX_ID)


@role_required(AUDITING)
def entries(request: HttpRequest, person: Person) -> HttpResponse:
    form = JournalSearch(request.GET)
    context: dict[str, object] = {
        "groups": [(group, label) for group, (label, _) in GROUPS.items()],
        "people": Person.objects.order_by("name"),
    }
    if form.is_valid():
        words, by = form.cleaned_data["words"], form.cleaned_data["by"]
        try:
            lines, last = journal_lines.search(form.entries(), words, by=by, limit=PAGE_SIZE)
            context |= {"lines": lines, "last": last, "is_full": len(lines) == PAGE_SIZE}
        except Unreadable as error:
            form.add_error("day", error.problem)
    return render(request, "reports/journal.html", context | {"errors": errors_of(form)})
