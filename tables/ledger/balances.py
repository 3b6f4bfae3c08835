"""Sums the ledger's postings."""

from collections import Counter
from datetime import UTC, datetime, time

from django.db.models import Sum

from tables.ledger.accounts import FUND, OWED, split
from tables.models import FundDay, Posting


def balance(account: str) -> int:
    kind, holder = split(account)
    postings = Posting.objects.filter(kind=kind, holder=holder)
    return int(postings.aggregate(sum=Sum("amount", default=0))["sum"])


def fund_balances(before: datetime | None = None) -> Counter[str]:
    """Return each fund's balance by its holder, now or at a moment."""
    days, postings = FundDay.objects.all(), Posting.objects.none()
    if before:
        midnight = datetime.combine(before.astimezone(UTC), time(), UTC)
        days = days.filter(day__lt=midnight.date())
        postings = Posting.objects.filter(kind=FUND, at__gte=midnight, at__lt=before)
    balances = Counter(dict(days.values_list("fund").annotate(Sum("amount"))))
    balances.update(dict(postings.values_list("holder").annotate(Sum("amount"))))
    return balances


def owed_balances(before: datetime | None = None) -> dict[str, int]:
    """Return, by visit id, all that is owed to a player, or by one if it is negative."""
    postings = Posting.objects.filter(kind=OWED)
    if before:
        postings = postings.filter(at__lt=before)
    return dict(postings.values_list("holder").annotate(sum=Sum("amount")).exclude(sum=0))
