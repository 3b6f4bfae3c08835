"""The OpenAPI schema and its browsable form. Both are open: they say nothing of the room."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from api.bodies import as_json


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_described(), content_type="application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/docs.html")


@cache
def _described() -> bytes:
    return as_json(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]
