"""Issues and checks API tokens. Only their digests are stored, so a database copy reveals none."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from floor.models import Person, Token

LIFETIME = timedelta(hours=24)


def issue(person: Person, lifetime: timedelta = LIFETIME) -> str:
    """Create a token, and return its secret, which cannot be read again."""
    secret, now = f"fc_{secrets.token_urlsafe(32)}", timezone.now()
    person.tokens.create(digest=digest(secret), issued_at=now, expires_at=now + lifetime)
    return secret


def find(secret: str) -> Token | None:
    """Return the token with its person, unless it is unknown, expired, revoked or deactivated."""
    valid = Token.objects.filter(
        digest=digest(secret), expires_at__gt=timezone.now(), revoked_at=None
    )
    token = valid.select_related("person").first()
    return token if token and token.person.is_active else None


def revoke(token: Token) -> None:
    Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
