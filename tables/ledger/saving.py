"""Writes transfers to the ledger. No other code writes a posting."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db.models import F

from tables.ledger.accounts import FUND, split
from tables.ledger.transfers import Transfer


def save_transfers(
    table: int | None, transfers: Sequence[Transfer], apps: Apps = current_apps
) -> None:
    """Save transfers of a locked table, or of the journal. A migration passes its own `apps`."""
    if not transfers:
        return
    line_model, posting_model, day_model = (
        apps.get_model("tables", name) for name in ("Line", "Posting", "FundDay")
    )
    lines = line_model.objects.bulk_create(
        line_model(table_id=table, entry=one.entry, kind=one.kind, at=one.at, hand_id=one.hand)
        for one in transfers
    )
    postings = []
    for line, transfer in zip(lines, transfers, strict=True):
        for account, amount in transfer.postings.items():
            kind, holder = split(account)
            postings.append(
                posting_model(line=line, kind=kind, holder=holder, at=line.at, amount=amount)
            )
    posting_model.objects.bulk_create(postings)

    gains: Counter[tuple[str, date]] = Counter()
    for posting in postings:
        if posting.kind == FUND:
            gains[posting.holder, posting.at.astimezone(UTC).date()] += posting.amount
    for (fund, day), gain in gains.items():
        key = {"table_id": table, "fund": fund, "day": day}
        if not day_model.objects.filter(**key).update(amount=F("amount") + gain):
            day_model.objects.create(**key, amount=gain)
