"""Serves the home page: the sign-in form, or the latest hands once somebody is signed in."""

from typing import Any, cast

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from api.access import OVERSIGHT
from floor.audit.audits import with_audit_status
from floor.models import Person
from tables.models import Hand

LATEST_HANDS = 30
_STATUS_LABELS = {
    "running": _("running"),
    "complete": _("complete"),
    "misdeal": _("misdeal"),
    "void": _("void"),
    "undone": _("undone"),
    "pending": _("pending"),
    "clean": _("clean"),
    "partial": _("partial"),
    "exceptions": _("exceptions"),
}

_sign_in = LoginView.as_view(template_name="pages/sign_in.html")


def home(request: HttpRequest) -> HttpResponseBase:
    if not isinstance(request.user, Person):
        return _sign_in(request)
    hands = with_audit_status(Hand.objects.select_related("table")).order_by("-pk")[:LATEST_HANDS]
    rows = [(hand, _status_label(hand), _STATUS_LABELS[cast(Any, hand).audit]) for hand in hands]
    context = {"hands": rows, "sees_audits": request.user.has_any_role(OVERSIGHT)}
    return render(request, "pages/home.html", context)


def _status_label(hand: Hand) -> object:
    return _STATUS_LABELS["undone" if hand.was_undone else hand.status]
