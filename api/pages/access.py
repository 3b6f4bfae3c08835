"""Restricts a page to signed-in staff with a role, and looks up the row that a page edits."""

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
View = Callable[..., HttpResponse]


def role_required(roles: Collection[str]) -> Callable[[View], View]:
    """Make a view require one of `roles`, and pass it the person as its second argument.

    The view refuses a POST, because every change goes through the API.
    """

    def decorator(view: View) -> View:
        @require_safe
        @wraps(view)
        def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not isinstance(request.user, Person):
                return redirect_to_login(request.get_full_path())
            if not request.user.has_any_role(roles):
                raise PermissionDenied
            return view(request, request.user, **arguments)

        return wrapper

    return decorator


def edited_row(request: HttpRequest, rows: QuerySet[M]) -> M | None:
    """Return the row that `?edit=` names, or None if the page's form is for a new row."""
    return row_named(request, "edit", rows)


def row_named(request: HttpRequest, parameter: str, rows: QuerySet[M]) -> M | None:
    """Return the row whose id is in this query parameter, or None if there is no such parameter."""
    id = request.GET.get(parameter, "")
    return (
        get_object_or_404(rows, pk=id) if id.isascii() and id.isdecimal() and len(id) < 19 else None
    )
