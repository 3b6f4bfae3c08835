"""A request to the floor's desk: one transaction on its table, with its key if it has one."""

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
from tables.history.writing import Work


def act(
    request: Request,
    body: dict[str, Any],
    table_id: int,
    work: Work,
    show: Callable[[int], object],
    status: int = 200,
) -> HttpResponse:
    """`show` gives the answer for the id that `work` returns."""
    author = author_of(request)
    sent = [request.path, author.person, body]  # a second person's claim is never a retry
    done = table_commands.act(
        table_id=table_id, work=work, request=sent, key=idempotency_key_of(request), author=author
    )
    if done.refusal:
        return problem(409, **done.refusal, table=table_view(done.table))
    return Response(show(done.made or 0), status)
