"""Renders the page that imports staff and players. Its script sends the file to the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from api.access import MANAGER
from api.pages.access import role_required
from floor.imports.importers import LAYOUTS
from floor.imports.limits import MAX_BYTES, MAX_ROWS, MEGABYTE, TooLargeError
from floor.imports.options import ENCODINGS
from floor.models import Person


@role_required(MANAGER)
def page(request: HttpRequest, person: Person) -> HttpResponse:
    limits = {
        "most_bytes": str(MAX_BYTES),
        "size": MAX_BYTES // MEGABYTE,
        "rows": f"{MAX_ROWS:,}",
        "too_large": str(TooLargeError()),
    }
    fields = {
        kind: {field: column.label.render(gettext) for field, column in layout.columns.items()}
        for kind, layout in LAYOUTS.items()
    }
    choices = {"fields": fields, "encodings": ENCODINGS}
    return render(request, "setup/import.html", limits | {"choices": choices})
