"""Times `floorcall replay` against PokerKit's own reader, on the 10,000 Pluribus hands."""

import gzip
import os
import statistics
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from pokerkit import HandHistory

from tests.benchmarks.replay import floorcall
from tests.dealing.phh_hands import PLURIBUS

WAYS = {"as it comes": [], "in one process": ["--processes", "1"]}


def pokerkit(path):
    """Return PokerKit's seconds to read and play the file, without its startup, and the hands."""
    began, hands = time.perf_counter(), 0
    with path.open("rb") as file:
        for history in HandHistory.load_all(file):
            (state,) = deque(history, maxlen=1)
            hands += not state.status
    return time.perf_counter() - began, hands


def main(rounds="3"):
    if not PLURIBUS.exists():
        sys.exit(f"This benchmark needs {PLURIBUS}.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pluribus.phhs")
        path.write_bytes(text := gzip.decompress(PLURIBUS.read_bytes()))
        floorcall(path)
        ours, theirs = {way: [] for way in WAYS}, []
        for _ in range(int(rounds)):
            # floorcall runs before and after PokerKit, because a machine's speed drifts.
            before = {way: floorcall(path, *more).seconds for way, more in WAYS.items()}
            seconds, hands = pokerkit(path)
            theirs.append(seconds)
            for way, more in WAYS.items():
                ours[way].append((before[way] + floorcall(path, *more).seconds) / 2)
        print(f"{hands:,} hands; {os.cpu_count()} cores")
        print(f"PokerKit: {hands / statistics.median(theirs):,.0f} hands a second")
        for way, times in ours.items():
            ratios = [slow / fast for fast, slow in zip(times, theirs, strict=True)]
            print(
                f"floorcall replay, {way}: {hands / statistics.median(times):,.0f} hands a second; "
                f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
            )
        peaks = []
        for copies in (1, 10):
            path.write_bytes((text + b"\n") * copies)
            peaks.append(floorcall(path, "--processes", "1").mebibytes)
        print(f"memory: {peaks[0]:.1f} MiB, and {peaks[1]:.1f} MiB at ten times the hands")
