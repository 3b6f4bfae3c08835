"""Serves the OpenAPI schema and Swagger UI. Both are public, since they hold no room data."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from api.bodies import as_json


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_json(), content_type="application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/docs.html")


@cache
def _schema_json() -> bytes:
    return as_json(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]
