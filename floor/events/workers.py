"""Wakes a Celery worker for new work. If the message is lost, the periodic sweep finds the work."""

from floor.celery import app
from floor.events.background_sender import BackgroundSender


def wake_auditor(table_id: int) -> None:
    _sender.send(("audit_table", (table_id,)))


def wake_reporter() -> None:
    """Wake a worker for the long jobs that are waiting, such as reports."""
    _sender.send(("work_on_jobs", ()))


def _send(messages: list[tuple[str, tuple[int, ...]]]) -> None:
    for task, arguments in messages:
        app.send_task(f"floor.jobs.tasks.{task}", arguments, retry=False, ignore_result=True)


_sender = BackgroundSender("jobs", _send)
