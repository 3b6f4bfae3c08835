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
    scope = f"person {person_of(request).pk}"
    idempotent = IdempotentRequest(scope, idempotency_key_of(request), [request.path, body])
    if (outcome := idempotent.stored_outcome()) is None:
        outcome = {"id": create().pk}
        idempotent.store_outcome(outcome)
    return int(outcome["id"])
