from collections.abc import Callable
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import resolve
from django.utils import timezone, translation

from api.access import AUTHORIZATION
from floor.models import Room
from floor.room.currency import room_currency

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

_resolve = lru_cache(maxsize=2048)(resolve)


def safe_headers(get_response: View) -> View:
    """Pages load nothing from elsewhere and run no inline script. Hands are never cached."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return respond


def straight_to_the_route(get_response: View) -> View:
    """A request with a token needs none of what follows: files, sessions, forms and sign-ins."""

    def respond(request: HttpRequest) -> HttpResponse:
        if AUTHORIZATION in request.META and request.path_info.startswith("/api/v1/"):
            translation.activate(translation.get_language_from_request(request))
            return _route(request)
        return get_response(request)

    return respond


def _route(request: HttpRequest) -> HttpResponse:
    route = request.resolver_match = _resolve(request.path_info)
    response: HttpResponse = route.func(request, **route.kwargs)
    if isinstance(response, SimpleTemplateResponse):
        response.render()
    response["Content-Language"] = translation.get_language()
    return response


def currency(get_response: View) -> View:
    """Format the money in each response with the room's currency symbol."""
    return room_currency()(get_response)


def own_language_and_zone(get_response: View) -> View:
    """Pages are in the room's time, and in the language that their reader chose."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/") or not request.user.is_authenticated:
            return get_response(request)
        if own := getattr(request.user, "language", ""):
            translation.activate(own)
        with timezone.override(Room.current().zone):
            return get_response(request)

    return respond
