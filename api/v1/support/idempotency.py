"""Makes a POST that creates something safe to send again, if it has an idempotency key."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from rest_framework.request import Request

from api.access import person_of
from api.bodies import idempotency_key_of
from tables.db.idempotency import IdempotentRequest
from tables.db.transactions import atomic_with_retry


@atomic_with_retry
def create_once(request: Request, body: dict[str, Any], create: Callable[[], Model]) -> int:
    """Return the id of the row that `create` makes, or that it made for this key before."""
    idempotent = _of_the_sender(request, body)
    if (outcome := idempotent.stored_outcome()) is None:
        outcome = {"id": create().pk}
        idempotent.store_outcome(outcome)
    return int(outcome["id"])


@atomic_with_retry
def create_all_once(
    request: Request, body: dict[str, Any], create: Callable[[], list[int]]
) -> list[int]:
    """Return the ids of the rows that `create` makes, or that it made for this key before."""
    idempotent = _of_the_sender(request, body)
    if (outcome := idempotent.stored_outcome()) is None:
        idempotent.store_outcome(outcome := {"ids": create()})
    return list(outcome["ids"])


def _of_the_sender(request: Request, body: dict[str, Any]) -> IdempotentRequest:
    scope = f"person {person_of(request).pk}"
    return IdempotentRequest(scope, idempotency_key_of(request), [request.path, body])
