"""Renders the auditor's pages: the queue of exceptions, and a hand's report with its follow-ups."""

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from api.access import OVERSIGHT
from api.pages import documents
from api.pages.access import role_required
from api.v1.support import downloads
from dealing.fields import Unreadable
from dealing.game import COMPLETE
from dealing.records.phh.export import variant_code
from floor.accounts import staff
from floor.audit import backlog, follow_ups
from floor.desk.video import reconstructions_of
from floor.models import FollowUp, Person
from floor.reports import exports
from floor.reports.hand_report import hand_report
from tables.models import Hand
from tables.state.hand_log import HandLog, entries_of

PAGE_SIZE = 50
_PAGE_ABOUT = {
    "box": ("/reports", _("Reports")),
    "owed": ("/owed", _("Owed")),
    "jackpot": ("/jackpots", _("Jackpots")),
    "offline": ("/slips", _("Slips")),
}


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
    report = hand_report(found, language=get_language())
    exports.record_access(report.title, by=person)
    involved = follow_ups.people_involved(found)
    context = {
        "hand": found,
        "has_phh": _has_phh(found),
        "from_video": reconstructions_of(found),
        "is_involved": person.pk in involved,
        "follow_ups": [
            (one, follow_ups.available_steps(one, person))
            for one in found.follow_ups.order_by("pk")
        ],
        "followers": _followers(involved),
    }
    return render(request, "reports/hand.html", documents.template_context(report) | context)


def _has_phh(hand: Hand) -> bool:
    """Return whether to offer the hand as PHH. The download says why an unusual one cannot be."""
    is_logged = hand.status == COMPLETE and hand.recording in ("full", "reconstructed")
    return is_logged and bool(variant_code(HandLog.from_entries(entries_of(hand)).record()))


@role_required(OVERSIGHT)
def exception(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    found = get_object_or_404(FollowUp, pk=id)
    if found.hand_id:
        return redirect("hand", found.hand_id)
    involved, history = follow_ups.people_with_a_part(found), follow_ups.step_history(found)
    people = staff.people_by_id(step.by for step in history)
    context = {
        "follow_up": found,
        "steps": follow_ups.available_steps(found, person),
        "is_involved": person.pk in involved,
        "followers": _followers(involved),
        "history": [(step, people.get(step.by or 0)) for step in history],
        "related": _PAGE_ABOUT[found.subject.partition(":")[0]],
    }
    return render(request, "reports/exception.html", context)


@role_required(OVERSIGHT)
def hand_pdf(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    try:
        language = downloads.language_of(request.GET, "pdf")
    except Unreadable as error:
        raise BadRequest(error.problem) from None
    report = hand_report(get_object_or_404(Hand, pk=id), language=language)
    return downloads.file_response(exports.export(report, "pdf", by=person))


def _followers(involved: set[int]) -> list[Person]:
    people = Person.objects.order_by("name")
    return [person for person in people if follow_ups.may_follow_up(person, involved)]
