"""`floorcall worker` runs background tasks, in a room that runs as several processes."""

import os
import warnings
from pathlib import Path

from floor.cli.startup import shared_room


def run(queue: str | None, data: Path | None) -> int:
    # Celery warns about running as root because of pickle, but our messages are JSON.
    os.environ.setdefault("C_FORCE_ROOT", "1")
    warnings.filterwarnings("ignore", module="celery.platforms")
    with shared_room(data):
        from floor.celery import AUDIT_QUEUE, REPORT_QUEUE
        from floor.jobs import worker

        worker.run_worker(
            {"audits": [AUDIT_QUEUE], "reports": [REPORT_QUEUE], None: [AUDIT_QUEUE, REPORT_QUEUE]}[
                queue
            ]
        )
    return 0
