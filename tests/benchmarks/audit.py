"""A day's hands are audited, verified and exported; then ten times as many."""

import tempfile
from pathlib import Path

from tests.benchmarks.stock import do, in_the_room

A_DAY = 10_000
WORK = {
    "audit": lambda room: do(room, "audit"),
    "verify": lambda room: in_the_room(room, "verify"),
    "list of hands, CSV": lambda room: do(room, "export", "hands", "csv"),
    "list of hands, XLSX": lambda room: do(room, "export", "hands", "xlsx"),
    "period report, PDF": lambda room: do(room, "export", "report", "pdf"),
}


def main():
    a_day = {}
    for hands in (A_DAY, 10 * A_DAY):
        with tempfile.TemporaryDirectory() as folder:
            do(room := Path(folder), "fill", hands)
            for name, work in WORK.items():
                run = work(room)
                ratio = run.mebibytes / a_day.setdefault(name, run.mebibytes)
                figures = f"{run.seconds:.0f} s, {run.mebibytes:.0f} MiB, {ratio:.2f} of a day's"
                print(f"{hands:,} hands, {name}: {figures} {run.output}", flush=True)
