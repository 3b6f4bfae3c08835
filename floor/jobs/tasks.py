from functools import partial

from django.conf import settings

from floor import play
from floor.audit import audits
from floor.desk import calls
from floor.jobs.app import app, prune_embedded_broker
from tables.entries import Author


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


@app.task
def escalate_calls() -> None:
    for call in calls.overdue():
        work, author = partial(calls.escalate, call_id=call.pk), Author(None, "floorcall")
        play.act(table_id=call.table_id, work=work, request=None, key=None, author=author)
