"""Renders the floor's pages: the console, the hand search and the log."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from api.access import FLOOR, MANAGER, OVERSIGHT
from api.pages.access import role_required
from api.pages.search import search_context
from api.v1.support.filters import CallFilters, HandFilters, RulingFilters
from dealing.games import GAMES
from floor.audit.audits import with_audit_status
from floor.models import Call, Person, Ruling
from tables.models import Hand


@ensure_csrf_cookie
@role_required(FLOOR)
def console(request: HttpRequest, person: Person) -> HttpResponse:
    me = {"username": person.username, "manager": person.has_any_role(MANAGER)}
    return render(request, "floor/console.html", {"me": me, "games": GAMES})


@role_required(OVERSIGHT)
def hands(request: HttpRequest, person: Person) -> HttpResponse:
    everything = with_audit_status(Hand.objects.defer("result"))
    search = HandFilters(request.GET, everything.prefetch_related("table", "seats"))
    dealers = Person.objects.order_by("name")
    context = {"dealers": [one for one in dealers if one.has_any_role(["dealer", "floor"])]}
    return render(request, "floor/hands.html", context | search_context(request, search))


@role_required(OVERSIGHT)
def log(request: HttpRequest, person: Person) -> HttpResponse:
    if request.GET.get("show") == "calls":
        calls = Call.objects.select_related("table", "hand", "opened_by", "claimed_by", "ruling")
        search: Any = CallFilters(request.GET, calls)
    else:
        rulings = Ruling.objects.select_related("table", "hand", "by")
        search = RulingFilters(request.GET, rulings)
    return render(request, "floor/log.html", search_context(request, search))
