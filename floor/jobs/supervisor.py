"""Keeps the workers running for as long as the server does."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from floor.celery import AUDIT_QUEUE, REPORT_QUEUE, prepare_embedded_broker

log = logging.getLogger(__name__)

_POLL_SECONDS = 1


@contextmanager
def background_jobs() -> Iterator[None]:
    if not settings.REDIS_URL:
        prepare_embedded_broker()
    stopping = threading.Event()
    keepers = [
        threading.Thread(target=_keep_running, args=[q, stopping])
        for q in (AUDIT_QUEUE, REPORT_QUEUE)
    ]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_running(queue: str, stopping: threading.Event) -> None:
    # -P: a folder named `tables` or `api` where the server was started must not shadow ours.
    command = [sys.executable, "-P", "-m", "floor.jobs.worker", queue]
    # Celery warns a root user of pickled messages, and ours are JSON.
    quiet = {"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore:::celery.platforms"}
    while not stopping.is_set():
        # Leaving the block closes the worker's standard input, which stops it, and waits for it.
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | quiet) as worker:
            while not stopping.wait(_POLL_SECONDS) and worker.poll() is None:
                pass
        if not stopping.wait(_POLL_SECONDS):
            log.warning("a worker ended with status %s; starting another", worker.returncode)
