"""The Celery application, on Redis or on a broker that is a file in the data folder."""

import os
import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings

from floor.data_folder import broker_file

SWEEP_SECONDS, ESCALATE_SECONDS = 10, 5

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "floor.settings")
app = Celery("floorcall", include=["floor.jobs.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{broker_file()}",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue="floorcall",
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_schedule={
        "sweep": {"task": "floor.jobs.tasks.sweep", "schedule": SWEEP_SECONDS},
        "escalate": {"task": "floor.jobs.tasks.escalate_calls", "schedule": ESCALATE_SECONDS},
    },
)


def prepare_embedded_broker() -> None:
    """Start it empty, with its tables made before two processes can race to make them."""
    for leftover in broker_file().parent.glob(f"{broker_file().name}*"):
        leftover.unlink()
    with closing(sqlite3.connect(broker_file())) as broker:
        broker.execute("PRAGMA journal_mode=WAL")
    with app.connection_for_write() as connection:
        connection.SimpleQueue(app.conf.task_default_queue).close()


def prune_embedded_broker() -> None:
    """Its transport hides a message that was consumed, and never deletes one."""
    with closing(sqlite3.connect(broker_file(), timeout=20)) as broker, broker:
        broker.execute("DELETE FROM kombu_message WHERE NOT visible")
