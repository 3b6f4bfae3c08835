"""Test that a write goes through although it meets another transaction."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has only one writer")
def test_the_loser_of_a_deadlock_runs_again(db):
    both_hold_one, tries = Barrier(2, timeout=30), []

    @atomic_with_retry
    def take(first, second):
        advisory_lock(first)
        tries.append(first)
        if tries.count(first) == 1:
            both_hold_one.wait()
        # A savepoint cannot give up the first lock, so only the whole transaction may run again.
        atomic_with_retry(advisory_lock)(second)
        return first

    def in_a_thread(*locks):
        try:
            return take(*locks)
        finally:
            connection.close()

    locks = [Lock.JOURNAL, Lock.PROMOTIONS]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(in_a_thread, locks, reversed(locks))) == locks
    assert len(tries) == 3
