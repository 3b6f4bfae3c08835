"""Measure the backup and restore of a room, and of one with ten times as many hands."""

import tempfile
from pathlib import Path

from tests.benchmarks.seed_data import run_in_room, run_task

FEW = 1_000
ON_SQLITE = {"DATABASE_URL": ""}


def main():
    baseline = {}
    for hands in (FEW, 10 * FEW):
        with tempfile.TemporaryDirectory() as folder:
            room, copy, file = (Path(folder) / name for name in ("room", "copy", "backup.zip"))
            run_task(room, "populate", hands, env=ON_SQLITE)
            for name, where in {"backup": room, "restore": copy}.items():
                run = run_in_room(where, name, file, env=ON_SQLITE)
                ratio = run.mebibytes / baseline.setdefault(name, run.mebibytes)
                figures = f"{run.seconds:.0f} s, {run.mebibytes:.0f} MiB, {ratio:.2f} of {FEW:,}'s"
                size = f"{file.stat().st_size / 2**20:.0f} MiB"
                print(f"{hands:,} hands, {name}: {figures}; the file has {size}", flush=True)


if __name__ == "__main__":
    main()
