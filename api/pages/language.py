"""Switches the language of the pages, and serves the Spanish catalog to their scripts."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.views.i18n import JSONCatalog, set_language

from floor.accounts import staff
from floor.models import Language, Person


def switch(request: HttpRequest) -> HttpResponse:
    """Set this browser's language, and also the person's own if somebody is signed in."""
    language = request.POST.get("language", "")
    if isinstance(request.user, Person) and language in Language.values:
        staff.set_language(request.user, language)
    return set_language(request)


def spanish_catalog(request: HttpRequest) -> HttpResponseBase:
    """Return the server's Spanish catalog as JSON, for `i18n.js`."""
    with translation.override("es"):
        return JSONCatalog.as_view(domain="django")(request)
