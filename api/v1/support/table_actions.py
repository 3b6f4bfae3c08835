"""Runs a route's action at a table, and turns the outcome into its response."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import author_of
from api.bodies import idempotency_key_of
from api.problems import problem
from api.v1.support.lookups import table_view
from floor import table_commands
from floor.table_commands import Action, Outcome


def perform_at_table(
    request: Request,
    body: dict[str, Any],
    table_id: int,
    action: Action,
    present: Callable[[int], object],
    status: int = 200,
) -> HttpResponse:
    """Perform the action, and answer with what `present` makes of the id that it returns."""
    author, key = author_of(request), idempotency_key_of(request)
    content = [request.path, author.person, body]  # a second person's claim is never a retry
    outcome = table_commands.perform(table_id, action, author=author, key=key, content=content)
    if outcome.refusal:
        return table_response(outcome)
    return Response(present(outcome.row_id or 0), status)


def table_response(outcome: Outcome) -> HttpResponse:
    """Answer with the table as it is now, inside a 409 problem if the request was refused."""
    view = table_view(outcome.table, outcome.decider)
    return problem(409, **outcome.refusal, table=view) if outcome.refusal else Response(view)
