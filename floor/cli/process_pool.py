"""Work on a long run of items in several processes, in order and in bounded memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby, islice
from multiprocessing import parent_process
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 250


def parallel_map(
    work: Callable[[T], R], items: Iterable[T], processes: int, *, travels: Callable[[T], bool]
) -> Iterator[R]:
    """As `map`. An item that is too costly to send is worked on here."""
    due = deque[Callable[[], list[R]]]()
    with ProcessPoolExecutor(processes, initializer=_live_with_the_parent) as pool:
        for is_sent, run in groupby(items, travels):
            while batch := [*islice(run, _BATCH if is_sent else 1)]:
                job = partial(_all, work, batch)
                due.append(pool.submit(job).result if is_sent else job)
                if len(due) > 4 * processes:
                    yield from due.popleft()()
        for results in due:
            yield from results()


def _all(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return [*map(work, batch)]


def _live_with_the_parent() -> None:
    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
