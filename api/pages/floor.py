"""Renders the floor's pages: the console, the hand search and the log."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from api.access import FLOOR, MANAGER, OVERSIGHT
from api.pages.access import role_required
from api.v1.support import pagination
from api.v1.support.filters import CallFilters, HandFilters, RulingFilters
from dealing.games import GAMES
from floor.audit.audits import with_audit_status
from floor.models import Call, Person, Ruling
from tables.models import Hand, Table

PAGE_SIZE = 50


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
    return _search_page(request, "floor/hands.html", search, context)


@role_required(OVERSIGHT)
def log(request: HttpRequest, person: Person) -> HttpResponse:
    if request.GET.get("show") == "calls":
        calls = Call.objects.select_related("table", "hand", "opened_by", "claimed_by", "ruling")
        search: Any = CallFilters(request.GET, calls)
    else:
        rulings = Ruling.objects.select_related("table", "hand", "by")
        search = RulingFilters(request.GET, rulings)
    return _search_page(request, "floor/log.html", search, {})


def _search_page(
    request: HttpRequest, page: str, search: Any, context: dict[str, Any]
) -> HttpResponse:
    """Render one page of a filter set's results, newest first, or its errors."""
    rows: QuerySet[Any] = search.qs if search.is_valid() else search.queryset.none()
    before = request.GET.get("before", "")
    cursor = int(before) if before.isdecimal() and len(before) < 19 else None
    found, older_than = pagination.keyset_page(rows, cursor, PAGE_SIZE, newest_first=True)
    shared = {
        "found": found,
        "older_than": older_than,
        "errors": search.errors,
        "tables": Table.objects.real().only("name"),
    }
    return render(request, page, context | shared)
