import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from floor.audit import audits
from floor.jobs.app import app, prune_embedded_broker

log = logging.getLogger(__name__)

# A dealer never waits for the broker, be it slow or down.
_messenger = ThreadPoolExecutor(max_workers=1, thread_name_prefix="messenger")
_unsent: set[int] = set()


@app.task
def audit_table(table_id: int) -> None:
    audits.catch_up(table_id)


@app.task
def sweep() -> None:
    """Find whatever a lost message or a killed worker left undone."""
    for table_id in audits.tables_behind():
        audit_table.delay(table_id)
    if not settings.REDIS_URL:
        prune_embedded_broker()


def wake_auditor(table_id: int) -> None:
    if table_id not in _unsent:
        _unsent.add(table_id)
        _messenger.submit(_send, table_id)


def stop_waking() -> None:
    _messenger.shutdown(wait=False, cancel_futures=True)


def _send(table_id: int) -> None:
    _unsent.discard(table_id)
    try:
        audit_table.apply_async((table_id,), retry=False)
    except Exception as error:
        log.warning("the broker is not answering (%s); the sweep will audit later", error)
