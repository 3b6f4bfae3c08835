"""Renders the auditor's pages: the queue of exceptions, and a hand's report with its follow-ups."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from api.access import OVERSIGHT
from api.pages import documents
from api.pages.access import role_required
from api.v1.support import downloads
from floor.audit import backlog, follow_ups
from floor.desk.video import reconstructions_of
from floor.models import FollowUp, Person
from floor.reports import exports
from floor.reports.hand_report import hand_report
from tables.models import Hand

PAGE_SIZE = 50


@role_required(OVERSIGHT)
def queue(request: HttpRequest, person: Person) -> HttpResponse:
    found = FollowUp.objects.select_related("table", "hand", "assigned_to")
    if (show := request.GET.get("show")) == FollowUp.Status.SIGNED_OFF:
        found = found.filter(status=show).order_by("-pk")
    else:
        found = found.exclude(status=FollowUp.Status.SIGNED_OFF).order_by("pk")
        found = found.filter(assigned_to=person) if show == "mine" else found
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "reports/queue.html", {"found": page, "backlog": backlog.backlog()})


@role_required(OVERSIGHT)
def hand(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    found = get_object_or_404(Hand, pk=id)
    report = hand_report(found)
    exports.record_access(report.title, by=person)
    involved = follow_ups.people_involved(found)
    context = {
        "hand": found,
        "from_video": reconstructions_of(found),
        "is_involved": person.pk in involved,
        "follow_ups": [
            (one, follow_ups.available_steps(one, person))
            for one in found.follow_ups.order_by("pk")
        ],
        "followers": [
            p for p in Person.objects.order_by("name") if follow_ups.may_follow_up(p, involved)
        ],
    }
    return render(request, "reports/hand.html", documents.template_context(report) | context)


@role_required(OVERSIGHT)
def hand_pdf(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    report = hand_report(get_object_or_404(Hand, pk=id))
    return downloads.file_response(exports.export(report, "pdf", by=person))
