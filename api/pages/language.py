from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.views.i18n import JSONCatalog, set_language

from floor.accounts import staff
from floor.models import Language, Person


def choose(request: HttpRequest) -> HttpResponse:
    """For this browser, and for the person too if somebody is signed in."""
    language = request.POST.get("language", "")
    if isinstance(request.user, Person) and language in Language.values:
        staff.choose_language(request.user, language)
    return set_language(request)


def spanish(request: HttpRequest) -> HttpResponseBase:
    """The same catalogue that the server speaks from, for the pages' scripts."""
    with translation.override("es"):
        return JSONCatalog.as_view(domain="django")(request)
