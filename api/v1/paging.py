"""Pages that go on from the last row seen, so that a deep page costs what the first does."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone
from django_filters import FilterSet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from api.v1.shapes import Page
from dealing.fields import Unreadable
from floor.models import Room

M = TypeVar("M", bound=Model)

USUAL, MOST = 100, 500
LARGEST_ID = 2**63 - 1


def page(
    request: Request,
    rows: QuerySet[M],
    show: Callable[[list[M]], Sequence[object]],
    *,
    by: str = "id",
    newest_first: bool = False,
) -> Response:
    edge, beyond = ("before", "lt") if newest_first else ("after", "gt")
    limit = _number(request, "limit", 1, MOST) or USUAL
    if (seen := _number(request, edge, 0, LARGEST_ID)) is not None:
        rows = rows.filter(**{f"{by}__{beyond}": seen})
    found = list(rows.order_by(f"-{by}" if newest_first else by)[: limit + 1])
    following = None
    if len(found) > limit:
        last = getattr(found[limit - 1], by)
        following = replace_query_param(request.build_absolute_uri(), edge, last)
    return Response(Page(list(show(found[:limit])), following))


def filtered(filters: type[FilterSet], request: Request, rows: QuerySet[M]) -> QuerySet[M]:
    chosen = filters(request.query_params, rows)
    with timezone.override(Room.current().zone):  # for a time that is given with no offset
        errors = chosen.errors
    for field, problems in errors.items():
        raise Unreadable(" ".join(map(str, problems)), field)
    found: QuerySet[M] = chosen.qs
    return found


def parameters(edge: str, filters: type[FilterSet] | None = None) -> list[OpenApiParameter]:
    """For the schema."""
    described = [
        OpenApiParameter(edge, int, description="Where the page begins; `next` sets it."),
        OpenApiParameter("limit", int, description=f"Up to {MOST} rows; {USUAL} if left out."),
    ]
    for name, one in filters.base_filters.items() if filters else ():
        choices: Any = [value for value, _ in one.extra.get("choices", ())] or None
        described.append(OpenApiParameter(name, str, description=str(one.label), enum=choices))
    return described


def _number(request: Request, name: str, least: int, most: int) -> int | None:
    typed = request.query_params.get(name)
    if not typed:
        return None
    if not (typed.isdecimal() and len(typed) < 20 and least <= int(typed) <= most):
        raise Unreadable(f"Must be a whole number from {least} to {most}", name)
    return int(typed)
