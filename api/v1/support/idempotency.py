"""A POST that makes something honours an idempotency key, if it is sent one."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from rest_framework.request import Request

from api.access import person_of
from api.bodies import idempotency_key_of
from tables.db.transactions import atomic_with_retry, once


def create_once(request: Request, body: dict[str, Any], create: Callable[[], Model]) -> int:
    """The id of what `create` made, now or for the first request with this key."""
    scope, key = f"person {person_of(request).pk}", idempotency_key_of(request)
    sent = [request.path, body]
    made = atomic_with_retry(once)(scope, key, sent, lambda: {"id": create().pk})
    return int(made["id"])
