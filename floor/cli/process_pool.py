"""Maps a function over many items in several processes, in order and in bounded memory."""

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

_BATCH_SIZE = 250


def parallel_map(
    work: Callable[[T], R], items: Iterable[T], processes: int, *, should_send: Callable[[T], bool]
) -> Iterator[R]:
    """Yield `work(item)` for each item.

    An item that `should_send` rejects is done in this process.
    """
    pending = deque[Callable[[], list[R]]]()
    with ProcessPoolExecutor(processes, initializer=_exit_with_parent) as pool:
        for is_sent, run in groupby(items, should_send):
            while batch := [*islice(run, _BATCH_SIZE if is_sent else 1)]:
                job = partial(_map_batch, work, batch)
                pending.append(pool.submit(job).result if is_sent else job)
                if len(pending) > 4 * processes:
                    yield from pending.popleft()()
        for results in pending:
            yield from results()


def _map_batch(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return [*map(work, batch)]


def _exit_with_parent() -> None:
    """Make this worker ignore Ctrl-C, which the parent handles, and exit when the parent does."""

    def wait_for_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait_for_parent, daemon=True).start()
