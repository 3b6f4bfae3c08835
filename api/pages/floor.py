"""Renders the page that hosts the console."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from api.access import FLOOR, MANAGER, SERVING
from api.pages.access import role_required
from dealing.games import GAMES
from floor.models import Person


@ensure_csrf_cookie
@role_required(FLOOR)
def console(request: HttpRequest, person: Person) -> HttpResponse:
    return _console(request, person)


@ensure_csrf_cookie
@role_required(SERVING)
def calls(request: HttpRequest, person: Person) -> HttpResponse:
    """Render the console for those who are not of the floor, which has only their calls."""
    return _console(request, person)


def _console(request: HttpRequest, person: Person) -> HttpResponse:
    roles = {"floor": person.has_any_role(FLOOR), "manager": person.has_any_role(MANAGER)}
    me = {"username": person.username, **roles}
    return render(request, "floor/console.html", {"me": me, "games": GAMES})
