"""Runs the simulation on a thread of the server."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import close_old_connections, connection

from floor.demo import simulated_staff
from floor.demo.simulation import Simulation
from floor.demo.writing import DEVICE
from floor.models import Role
from floor.room.currency import room_currency
from tables.entries import parse_entry
from tables.models import Entry

log = logging.getLogger(__name__)

_STEP_SECONDS = 3


def can_simulate() -> bool:
    """Return whether the demo began this room's history, and it has simulated dealers."""
    first = Entry.objects.order_by("pk").first()
    is_the_demo = first is not None and parse_entry(first.text).device == DEVICE
    return is_the_demo and simulated_staff.with_role(Role.DEALER).exists()


@contextmanager
def simulating(step_seconds: float = _STEP_SECONDS) -> Iterator[None]:
    """Keep the simulated dealers playing until the block ends."""
    stopping = threading.Event()
    thread = threading.Thread(target=_keep_playing, args=[step_seconds, stopping])
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _keep_playing(step_seconds: float, stopping: threading.Event) -> None:
    simulation = Simulation(Random())
    while not stopping.wait(step_seconds):
        try:
            with room_currency():
                simulation.step()
        except Exception:  # the next step reads the room afresh, so it can carry on after anything
            log.exception("a step of the simulation failed")
        close_old_connections()
    connection.close()
