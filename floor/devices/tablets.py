"""Enrolls a tablet to a table with a manager's code, and revokes it."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from dealing.phrases import Phrase
from floor import journal
from floor.accounts import lockout
from floor.accounts.tokens import digest
from floor.events import streams
from floor.models import Enrolment, Person, Tablet
from tables.db import raw_sql
from tables.db.transactions import atomic_with_retry
from tables.models import Table
from tables.refusals import ForbiddenError

CODE_LIFETIME = timedelta(minutes=15)
_MAX_CODE_ATTEMPTS = 10


def create_enrollment(
    *, table: Table, by: Person, lifetime: timedelta = CODE_LIFETIME, reusable: bool = False
) -> Enrolment:
    return Enrolment.objects.create(
        table=table, by=by, expires_at=timezone.now() + lifetime, reusable=reusable
    )


def code_of(enrollment: Enrolment) -> str:
    """Return an enrollment's eight digits. They are derived from the secret key, and not stored."""
    return f"{int(_hmac(enrollment.pk, enrollment.expires_at.timestamp()), 16) % 10**8:08}"


def enroll(*, code: str, address: str, key: str | None) -> str:
    """Exchange a code for a new tablet's token. A retry with the same `key` gets the same token."""
    subject = f"enrolling from {address}"
    lockout.count_attempt({subject: _MAX_CODE_ATTEMPTS})

    @atomic_with_retry
    def write() -> str:
        unexpired = Enrolment.objects.select_for_update().filter(expires_at__gt=timezone.now())
        for enrollment in unexpired:
            if constant_time_compare(code_of(enrollment), code):
                token = f"ft_{_hmac(enrollment.pk, code, key or secrets.token_hex())}"
                if enrollment.tablets.filter(digest=digest(token), revoked_at=None).exists():
                    return token
                if enrollment.reusable or not enrollment.tablets.exists():
                    _add_tablet(enrollment, token)
                    return token
        raise ForbiddenError(Phrase("That code is wrong, used or expired. Ask a manager for one."))

    token = write()
    lockout.clear_attempts(subject)
    return token


def _add_tablet(enrollment: Enrolment, token: str) -> None:
    table, by = enrollment.table, enrollment.by
    tablet = Tablet(enrolment=enrollment, table=table, digest=digest(token))
    if table.reconstructs:  # the floorperson signed in to get the code, so needs no PIN
        tablet.dealer, tablet.is_for_video = by, True
    tablet.save()
    journal.write("tablet_enrolled", by, tablet=tablet.pk, table=table.pk)


def find(token: str) -> Tablet | None:
    """Return the tablet that has this token, with its dealer, unless it was revoked."""
    tablet = raw_sql.get_with_related(Tablet, "dealer", digest=digest(token))
    return tablet if tablet and not tablet.revoked_at else None


def revoke(tablet: Tablet, *, by: Person) -> None:
    @atomic_with_retry
    def write() -> None:
        if Tablet.objects.filter(pk=tablet.pk, revoked_at=None).update(revoked_at=timezone.now()):
            journal.write("tablet_revoked", by, tablet=tablet.pk, table=tablet.table_id)

    write()
    streams.notify_revoked(tablet.table_id)


def _hmac(*facts: object) -> str:
    return salted_hmac("floor.tablets", repr(facts), algorithm="sha256").hexdigest()
