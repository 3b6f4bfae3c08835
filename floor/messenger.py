"""Sends from a thread of its own, so that a dealer never waits for Redis."""

import logging
from collections.abc import Callable, Hashable
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

log = logging.getLogger(__name__)


class Messenger(Generic[T]):
    """A message only wakes somebody who then asks the database, so it may be lost."""

    def __init__(self, name: str, deliver: Callable[[T], object]) -> None:
        self._deliver = deliver
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._queue = SimpleQueue[T]()
        self._unsent: set[T] = set()
        self._lock = Lock()

    def send(self, message: T) -> None:
        with self._lock:
            if self._thread.ident is None:
                self._thread.start()
            if message not in self._unsent:
                self._unsent.add(message)
                self._queue.put(message)

    def _work(self) -> None:
        was_failing = False
        while True:
            self._unsent.discard(message := self._queue.get())
            try:
                self._deliver(message)
            except Exception as error:
                if not was_failing:
                    log.warning("%s cannot be sent: %s", self._thread.name, type(error).__name__)
                was_failing = True
            else:
                was_failing = False
