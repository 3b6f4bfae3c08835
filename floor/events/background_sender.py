"""Sends messages from a background thread, so that a request never waits for Redis."""

import logging
import time
from collections.abc import Callable, Hashable
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.1
_MAX_UNSENT = 10_000


class BackgroundSender(Generic[T]):
    """Delivers messages in batches, and drops those that fail, so each must be safe to lose.

    The first message goes at once. Those that arrive in the short pause after it go together.
    """

    def __init__(self, name: str, deliver: Callable[[list[T]], object]) -> None:
        self._deliver = deliver
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._unsent: dict[T, None] = {}
        self._has_work = Event()
        self._lock = Lock()

    def send(self, message: T) -> None:
        with self._lock:
            if self._thread.ident is None:
                self._thread.start()
            if len(self._unsent) < _MAX_UNSENT:
                self._unsent[message] = None
            self._has_work.set()

    def _work(self) -> None:
        was_failing = False
        while self._has_work.wait():
            with self._lock:
                messages, self._unsent = [*self._unsent], {}
                self._has_work.clear()
            try:
                self._deliver(messages)
            except Exception as error:
                if not was_failing:
                    log.warning("%s cannot be sent: %s", self._thread.name, type(error).__name__)
                was_failing = True
            else:
                was_failing = False
            time.sleep(_PAUSE_SECONDS)
