"""The one place where a committed write is announced to the rest of the system."""

from functools import partial

from django.db import transaction

from floor.events import streams
from floor.events.workers import wake_auditor
from tables.models import Table


def publish_on_commit(table: Table, *, needs_audit: bool) -> None:
    """Once the transaction commits, notify the table's streams, and wake the auditor if needed.

    A lost notification only costs time: streams also poll, and a periodic sweep finds the audits.
    """
    transaction.on_commit(partial(streams.notify_changed, table))
    if needs_audit:
        transaction.on_commit(partial(wake_auditor, table.pk))
