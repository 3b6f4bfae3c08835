"""The long form: `python -m tests.faults --seconds 600 --seed 7`."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tests.faults.simulation import simulate
from tests.production import MISSING, Production


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults")
    parser.add_argument("--seconds", type=float, default=180, help="of play")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if MISSING:
        sys.exit(MISSING)
    kept = Path(tempfile.mkdtemp(prefix="floorcall-faults-"))
    print(f"The ledger and the logs are in {kept}, and stay there if it fails.", flush=True)
    with Production() as room:
        try:
            counts, wrong = simulate(room, kept / "ledger.jsonl", asked.seconds, asked.seed)
        finally:
            for log in room.folder.glob("*.log"):
                shutil.copy(log, kept)
    for name, count in counts.items():
        print(f"{count:8,}  {name}")
    if wrong:
        sys.exit("\n".join(wrong))
    print("Nothing was lost, doubled or reordered. The chips add up, and every hand is audited.")
    shutil.rmtree(kept)


if __name__ == "__main__":
    main()
