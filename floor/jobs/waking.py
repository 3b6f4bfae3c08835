"""Wakes the worker from a thread of its own: a dealer never waits for the broker."""

import logging
from concurrent.futures import ThreadPoolExecutor

from floor.jobs.app import app

log = logging.getLogger(__name__)

_messenger = ThreadPoolExecutor(max_workers=1, thread_name_prefix="messenger")
_unsent: set[int] = set()


def wake_auditor(table_id: int) -> None:
    if table_id not in _unsent:
        _unsent.add(table_id)
        _messenger.submit(_send, table_id)


def stop_waking() -> None:
    _messenger.shutdown(wait=False, cancel_futures=True)


def _send(table_id: int) -> None:
    _unsent.discard(table_id)
    try:
        app.send_task("floor.jobs.tasks.audit_table", (table_id,), retry=False, ignore_result=True)
    except Exception as error:
        log.warning("the broker is not answering (%s); the sweep will audit later", error)
