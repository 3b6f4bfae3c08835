"""Bearer tokens. Only their digests are stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from floor.models import Person, Token
from tables import quick

LIFETIME = timedelta(hours=24)


def issue(person: Person, lifetime: timedelta = LIFETIME) -> str:
    secret, now = f"fc_{secrets.token_urlsafe(32)}", timezone.now()
    person.tokens.create(digest=digest(secret), issued_at=now, expires_at=now + lifetime)
    return secret


class Bearing(NamedTuple):
    person: Person
    device: str


def find(secret: str) -> Bearing | None:
    """Whose the token is, if it is good now."""
    wanted = "WHERE digest = %s AND revoked_at IS NULL"
    for token in quick.rows_with(Token, "person", wanted, digest(secret)):
        if token.person.is_active and token.expires_at > timezone.now():
            return Bearing(token.person, str(token))
    return None


def revoke(token: Token) -> None:
    Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
