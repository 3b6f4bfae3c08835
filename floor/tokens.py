"""Bearer tokens. Only their digests are stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from floor.models import Person, Token

LIFETIME = timedelta(hours=24)


def issue(person: Person, lifetime: timedelta = LIFETIME) -> str:
    secret, now = f"fc_{secrets.token_urlsafe(32)}", timezone.now()
    person.tokens.create(digest=digest(secret), issued_at=now, expires_at=now + lifetime)
    return secret


def find(secret: str) -> Token | None:
    """The token, if it is good now."""
    tokens = Token.objects.select_related("person").filter(digest=digest(secret))
    for token in tokens:
        if token.person.is_active and not token.revoked_at and token.expires_at > timezone.now():
            return token
    return None


def revoke(token: Token) -> None:
    Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
