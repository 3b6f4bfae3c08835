"""Makes a POST that creates something safe to send again, if it has an idempotency key."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from rest_framework.request import Request

from api.access import person_of
from api.bodies import idempotency_key_of
from floor.players import alerts
from tables.db.idempotency import IdempotentRequest
from tables.db.transactions import atomic_with_retry

Outcome = dict[str, Any]


def create_once(request: Request, body: dict[str, Any], create: Callable[[], Model]) -> int:
    """Return the id of the row that `create` makes, or that it made for this key before."""
    return int(_once(request, body, lambda: {"id": create().pk})["id"])


def create_all_once(
    request: Request, body: dict[str, Any], create: Callable[[], list[int]]
) -> list[int]:
    """Return the ids of the rows that `create` makes, or that it made for this key before."""
    return list(_once(request, body, lambda: {"ids": create()})["ids"])


def _once(request: Request, body: dict[str, Any], work: Callable[[], Outcome]) -> Outcome:
    """Do the work once. If it refuses an excluded player, record the attempt, also only once."""
    person, key = person_of(request).pk, idempotency_key_of(request)
    idempotent = IdempotentRequest(f"person {person}", key, [request.path, body])
    try:
        return _stored_or_new(idempotent, work)
    except alerts.ExcludedError as refusal:
        attempt, refused = refusal.attempt, idempotent._replace(scope=f"person {person} refused")
        _stored_or_new(refused, lambda: {"id": alerts.record(attempt, person).pk})
        raise


@atomic_with_retry
def _stored_or_new(idempotent: IdempotentRequest, work: Callable[[], Outcome]) -> Outcome:
    if (outcome := idempotent.stored_outcome()) is None:
        idempotent.store_outcome(outcome := work())
    return outcome
