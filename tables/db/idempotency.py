"""Stores the outcome of each request that has an idempotency key, so that a retry repeats it."""

import hashlib
import json
from typing import Any, NamedTuple

from tables.db import raw_sql
from tables.models import Receipt


class KeyReusedError(Exception):
    """The same idempotency key came with another request."""


class IdempotentRequest(NamedTuple):
    """A request that may have been sent before. Without a key, it always counts as new."""

    scope: str
    """The person, or the sender at one table, within which a key is unique."""
    key: str | None
    content: object
    """The JSON that a retry must repeat. Its hash is stored, so its shape must never change."""
    older_scopes: tuple[str, ...] = ()
    """An earlier release may have stored the request's outcome under one of these."""

    def stored_outcome(self) -> dict[str, Any] | None:
        """Return the outcome of the first request with this key, or None if this is the first."""
        if self.key is None:
            return None
        receipts = raw_sql.select(
            Receipt,
            ["fingerprint", "outcome"],
            scope=(self.scope, *self.older_scopes),
            key=self.key,
        )
        for fingerprint, outcome in receipts:
            if fingerprint != self._fingerprint():
                raise KeyReusedError
            return dict(json.loads(outcome))
        return None

    def store_outcome(self, outcome: dict[str, Any]) -> None:
        """Save the outcome. Call this in the transaction that does the request's work."""
        if self.key is not None:
            raw_sql.insert(
                Receipt(
                    scope=self.scope, key=self.key, fingerprint=self._fingerprint(), outcome=outcome
                )
            )

    def _fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.content, sort_keys=True).encode()).hexdigest()
