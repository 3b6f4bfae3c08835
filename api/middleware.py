from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def safe_headers(get_response: View) -> View:
    """Pages load nothing from elsewhere and run no inline script. Hands are never cached."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return respond


def own_language(get_response: View) -> View:
    """Somebody who is signed in reads the language that they chose, not their browser's."""

    def respond(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/") and (own := getattr(request.user, "language", "")):
            translation.activate(own)
        return get_response(request)

    return respond
