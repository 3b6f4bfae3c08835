"""Compares the stored ledger with the transfers that were rebuilt from the history."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC

from django.db.models import Sum
from django.db.models.functions import TruncDate

from tables.ledger.accounts import FUND
from tables.ledger.transfers import Transfer
from tables.models import FundDay, Line, Posting

_BATCH_SIZE = 500


class LedgerCheck:
    """Compares a table's or the journal's stored lines with rebuilt transfers, in order."""

    def __init__(self, table: int | None) -> None:
        self._stored = _stored_transfers(table)
        self._wrong_entry: int | None = None

    def expect(self, transfers: Iterable[Transfer]) -> None:
        for transfer in transfers:
            if next(self._stored, None) != transfer:
                self._wrong_entry = self._wrong_entry or transfer.entry

    def first_wrong_entry(self) -> int | None:
        """Return the number of the first entry whose postings are missing, changed or extra."""
        extra = next(self._stored, None)
        return self._wrong_entry or (extra.entry if extra else None)


def fund_days_are_right() -> bool:
    """Return whether the funds' daily sums are those of their postings."""
    postings = Posting.objects.filter(kind=FUND).annotate(day=TruncDate("at", tzinfo=UTC))
    summed = postings.values_list("line__table", "holder", "day").annotate(Sum("amount"))
    return Counter(summed) == Counter(FundDay.objects.values_list("table", "fund", "day", "amount"))


def _stored_transfers(table: int | None) -> Iterator[Transfer]:
    lines = Line.objects.filter(table=table).prefetch_related("postings").order_by("pk")
    last = 0
    while page := lines.filter(pk__gt=last)[:_BATCH_SIZE]:
        for line in page:
            stored = line.postings.all()
            postings = {one.account: one.amount for one in stored if one.at == line.at}
            is_whole = len(postings) == len(stored)  # none is there twice, or under another date
            yield Transfer(
                line.entry, line.kind, line.at, line.hand_id, postings if is_whole else {}
            )
            last = line.pk
