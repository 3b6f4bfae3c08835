"""The middleware that floorcall adds to Django's own."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from floor.models import Room
from floor.room.currency import room_currency

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def security_headers(get_response: View) -> View:
    """Keep pages from loading other sites or inline scripts, and turn caching off by default."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return respond


def currency(get_response: View) -> View:
    """Format the money in each response with the room's currency symbol."""
    return room_currency()(get_response)  # the context manager, used as a decorator


def language_and_time_zone(get_response: View) -> View:
    """Render pages in the room's time zone, and in the language that their reader chose."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/") or not request.user.is_authenticated:
            return get_response(request)
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        with timezone.override(Room.current().zone):
            return get_response(request)

    return respond
