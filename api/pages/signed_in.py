"""Pages that need somebody signed in, with a role."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from floor.models import Person

Page = Callable[..., HttpResponse]


def for_role(roles: Collection[str]) -> Callable[[Page], Page]:
    """The page is given the person after the request."""

    def guard(page: Page) -> Page:
        @wraps(page)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not isinstance(request.user, Person):
                return redirect_to_login(request.path)
            if not request.user.has_any(roles):
                raise PermissionDenied
            return page(request, request.user, **arguments)

        return guarded

    return guard
