"""Checks who sends a file before it is received, so that a stranger cannot fill the memory."""

from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from rest_framework.exceptions import APIException

from api import problems
from api.server.wsgi_bridge import Message, request_without_body
from api.v1.imports import ImportView
from floor.imports.importers import IMPORTERS

_PATHS = {f"/api/v1/imports/{kind}" for kind in IMPORTERS}


def is_upload(scope: Message) -> bool:
    return scope["method"] == "POST" and scope["path"] in _PATHS


def check_permission(scope: Message) -> HttpResponse | None:
    """Return the error to answer with, or None if the import routes admit this sender."""
    view = ImportView()
    try:
        view.check_permissions(view.initialize_request(request_without_body(scope)))
    except (APIException, OperationalError, InterfaceError) as error:
        return problems.problem_for(error)
    return None
