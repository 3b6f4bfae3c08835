"""Locks out a badge, a tablet or an address after too many wrong PINs or enrollment codes."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from floor.models import Tries
from tables.db.transactions import atomic_with_retry

LOCKOUT_DURATION = timedelta(minutes=5)


class LockedOutError(Exception):
    """There were too many wrong attempts. The next is allowed in `seconds`."""

    def __init__(self, wait: timedelta) -> None:
        self.seconds = int(wait.total_seconds()) + 1


@atomic_with_retry
def count_attempt(limits: Mapping[str, int]) -> None:
    """Count an attempt for each subject, or raise `LockedOutError` if one is at its limit.

    Call this before checking the secret, so that simultaneous guesses are all counted.
    """

    now = timezone.now()
    for subject, limit in sorted(limits.items()):
        rows = Tries.objects.select_for_update()
        tries, _ = rows.get_or_create(subject=subject, defaults={"latest_at": now})
        wait = tries.latest_at + LOCKOUT_DURATION - now
        if wait <= timedelta():
            tries.count = 0
        elif tries.count >= limit:
            raise LockedOutError(wait)
        tries.count, tries.latest_at = tries.count + 1, now
        tries.save()


def clear_attempts(own: str, *shared: str) -> None:
    """Forget all of the subject `own`'s attempts, and one of each `shared` subject's.

    Call this after a right guess. A shared subject, such as a tablet, keeps others' wrong guesses.
    """
    Tries.objects.filter(subject=own).delete()
    Tries.objects.filter(subject__in=shared, count__gt=0).update(count=F("count") - 1)
