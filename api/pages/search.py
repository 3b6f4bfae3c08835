"""Pages through the results of a search form."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest

from api.v1.support import pagination
from tables.models import Table

PAGE_SIZE = 50


def search_context(request: HttpRequest, search: Any) -> dict[str, Any]:
    """Return the context for one page of a filter set's results, newest first, or its errors."""
    rows = search.qs if search.is_valid() else search.queryset.none()
    before = request.GET.get("before", "")
    cursor = int(before) if before.isdecimal() and len(before) < 19 else None
    found, older_than = pagination.keyset_page(rows, cursor, PAGE_SIZE, newest_first=True)
    return {
        "found": found,
        "older_than": older_than,
        "errors": errors_of(search.form),
        "tables": Table.objects.real().only("name"),
    }


def errors_of(form: BaseForm) -> list[tuple[str, object]]:
    """Return what was typed in each field that is wrong, with its problems."""
    return [(form.data.get(name, ""), problems) for name, problems in form.errors.items()]
