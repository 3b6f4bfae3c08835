"""Lets simultaneous requests for the same answer share one computation."""

from collections.abc import Callable
from itertools import count
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class SingleFlight(Generic[T]):
    """Shares a result only with callers who asked before its work began, so it is never stale."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._lock = Lock()
        self._moments = count()
        self._latest: tuple[int, T] | None = None

    def get(self) -> T:
        asked = next(self._moments)
        with self._lock:
            if self._latest is None or self._latest[0] < asked:
                self._latest = next(self._moments), self._work()
            return self._latest[1]
