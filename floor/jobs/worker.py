"""A process that `serve` starts: the worker of one queue. The quick one has the scheduler too."""

import os
import signal
import sys
import threading

import django
from celery import beat
from kombu.transport import sqlalchemy

from floor.jobs.app import QUICK, app


def main(queue: str) -> None:
    django.setup()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    sqlalchemy.Transport.polling_interval = 0.2  # as a transport option it would fail
    if queue == QUICK:
        # The schedule is kept in memory: every job finds its own work, so there is nothing to lose.
        scheduler = beat.Service(app, scheduler_cls=beat.Scheduler)
        threading.Thread(target=scheduler.start, daemon=True).start()
        app.send_task("floor.jobs.tasks.sweep")
    else:
        os.nice(10)  # dealers come before reports
    quiet = ("--without-mingle", "--without-gossip", "--without-heartbeat")
    app.worker_main(["--quiet", "worker", "--pool=solo", "--loglevel=WARNING", "-Q", queue, *quiet])


def _stop_with_parent() -> None:
    """The parent holds our standard input, so it closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGKILL)  # every job is safe to kill


if __name__ == "__main__":
    main(*sys.argv[1:])
