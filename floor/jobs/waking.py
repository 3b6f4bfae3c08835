"""Wakes the worker from a thread of its own: a dealer never waits for the broker."""

import logging
from concurrent.futures import ThreadPoolExecutor

from floor.jobs.app import app

log = logging.getLogger(__name__)

_messenger = ThreadPoolExecutor(max_workers=1, thread_name_prefix="messenger")
_unsent: set[tuple[str, tuple[int, ...]]] = set()


def wake_auditor(table_id: int) -> None:
    _wake("audit_table", table_id)


def wake_reporter() -> None:
    _wake("work_on_jobs")


def stop_waking() -> None:
    _messenger.shutdown(wait=False, cancel_futures=True)


def _wake(task: str, *arguments: int) -> None:
    if (task, arguments) not in _unsent:
        _unsent.add((task, arguments))
        _messenger.submit(_send, task, arguments)


def _send(task: str, arguments: tuple[int, ...]) -> None:
    _unsent.discard((task, arguments))
    try:
        app.send_task(f"floor.jobs.tasks.{task}", arguments, retry=False, ignore_result=True)
    except Exception as error:
        log.warning("the broker is not answering (%s); the sweep will find the work", error)
