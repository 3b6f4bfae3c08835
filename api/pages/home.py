"""The front door: a sign-in, and behind it the latest hands with their reports."""

from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from api.access import OVERSIGHT
from api.v1.hands import report_response
from floor.audit.audits import with_audit_status
from floor.models import Person
from tables.models import Hand

LATEST = 30

_sign_in = LoginView.as_view(template_name="pages/sign_in.html")


def home(request: HttpRequest) -> HttpResponseBase:
    if not isinstance(request.user, Person):
        return _sign_in(request)
    hands = with_audit_status(Hand.objects.select_related("table")).order_by("-pk")[:LATEST]
    context = {"hands": hands, "sees_audits": request.user.has_any(OVERSIGHT)}
    return render(request, "pages/home.html", context)


def report(request: HttpRequest, id: int) -> HttpResponse:
    if not isinstance(request.user, Person):
        return redirect(f"/?next={request.path}")
    if not request.user.has_any(OVERSIGHT):
        raise PermissionDenied
    return report_response(get_object_or_404(Hand, pk=id))
