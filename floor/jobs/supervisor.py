"""Runs the Celery workers as child processes of `floorcall serve`, and restarts any that dies."""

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
    """Keep one worker running for each queue until the block ends."""
    if not settings.REDIS_URL:
        prepare_embedded_broker()
    stopping = threading.Event()
    threads = [
        threading.Thread(target=_keep_running, args=[queue, stopping])
        for queue in (AUDIT_QUEUE, REPORT_QUEUE)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _keep_running(queue: str, stopping: threading.Event) -> None:
    # With -P, a `tables` or `api` folder in the current directory cannot shadow our packages.
    command = [sys.executable, "-P", "-m", "floor.jobs.worker", queue]
    # Celery warns about running as root because of pickle, but our messages are JSON.
    no_root_warning = {"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore:::celery.platforms"}
    while not stopping.is_set():
        # Leaving the block closes the worker's standard input, which stops it, and waits for it.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, env=os.environ | no_root_warning
        ) as worker:
            while not stopping.wait(_POLL_SECONDS) and worker.poll() is None:
                pass
        if not stopping.wait(_POLL_SECONDS):
            log.warning("a worker ended with status %s; starting another", worker.returncode)
