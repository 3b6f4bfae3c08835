"""Bearer tokens. Only their digests are stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from floor.models import Person, Token
from tables.db import raw_sql

LIFETIME = timedelta(hours=24)
_IF_GOOD = (
    "JOIN floor_person p ON p.id = person_id "
    "WHERE digest = %s AND expires_at > %s AND revoked_at IS NULL AND is_active"
)


def issue(person: Person, lifetime: timedelta = LIFETIME) -> str:
    secret, now = f"fc_{secrets.token_urlsafe(32)}", timezone.now()
    person.tokens.create(digest=digest(secret), issued_at=now, expires_at=now + lifetime)
    return secret


class Bearing(NamedTuple):
    person: Person
    device: str


def find(secret: str) -> Bearing | None:
    """Whose the token is, if it is good now."""
    people, now = (
        raw_sql.columns_of(Person),
        connection.ops.adapt_datetimefield_value(timezone.now()),
    )
    select = f"SELECT t.id, {people.listed('p')} FROM floor_token t {_IF_GOOD}"
    for token, *person in raw_sql.fetch(select, digest(secret), now):
        return Bearing(people.read(person), Token.device(token))
    return None


def revoke(token: Token) -> None:
    Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
