"""Celery's worker and scheduler. Run as a module, it is one of the workers that `serve` keeps."""

import os
import signal
import sys
import threading
from collections.abc import Sequence

import django
from celery import beat
from kombu.transport import sqlalchemy

from floor.celery import AUDIT_QUEUE, REPORT_QUEUE, app


def run_worker(queues: Sequence[str]) -> None:
    """One job at a time. For more, run more of them."""
    if AUDIT_QUEUE not in queues:
        os.nice(10)  # dealers come before reports
    quiet = ("--without-mingle", "--without-gossip", "--without-heartbeat", "--loglevel=WARNING")
    app.worker_main(["--quiet", "worker", "--pool=solo", "-Q", ",".join(queues), *quiet])


def run_scheduler() -> None:
    """The schedule is kept in memory: every job finds its own work, so there is nothing to lose."""
    beat.Service(app, scheduler_cls=beat.Scheduler).start()


def _run_under_serve(queue: str) -> None:
    django.setup()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    sqlalchemy.Transport.polling_interval = 0.2  # as a transport option it would fail
    if queue != REPORT_QUEUE:
        threading.Thread(target=run_scheduler, daemon=True).start()
        app.send_task("floor.jobs.tasks.sweep")
    run_worker([queue])


def _stop_with_parent() -> None:
    """The parent holds our standard input, so it closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGKILL)  # every job is safe to kill


if __name__ == "__main__":
    _run_under_serve(*sys.argv[1:])
