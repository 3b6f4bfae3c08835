"""Pages that need somebody signed in, with a role."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from floor.models import Person

M = TypeVar("M", bound=Model)
Page = Callable[..., HttpResponse]


def role_required(roles: Collection[str]) -> Callable[[Page], Page]:
    """The page is given the person after the request."""

    def guard(page: Page) -> Page:
        @require_safe
        @wraps(page)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not isinstance(request.user, Person):
                return redirect_to_login(request.path)
            if not request.user.has_any_role(roles):
                raise PermissionDenied
            return page(request, request.user, **arguments)

        return guarded

    return guard


def being_edited(request: HttpRequest, rows: QuerySet[M]) -> M | None:
    """A page lists its rows, with one form: for the row in `?edit=`, or else for a new one."""
    id = request.GET.get("edit", "")
    return (
        get_object_or_404(rows, pk=id) if id.isascii() and id.isdecimal() and len(id) < 19 else None
    )
