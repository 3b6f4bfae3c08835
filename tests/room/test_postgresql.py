"""The backend's own ways, outside the transaction that wraps every other test."""

import pytest
from django.db import IntegrityError, connection, connections, transaction

from tables.db import raw_sql
from tests.serving import eventually

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")


def chips(number):
    return raw_sql.Statement("INSERT INTO chips VALUES (%s)", [number])


@pytest.fixture
def stored(django_db_setup, django_db_blocker):
    """What another connection sees of a scratch table."""
    with django_db_blocker.unblock():
        other = connections.create_connection("default")
        other.cursor().execute("CREATE TABLE chips (number int UNIQUE)")

        def ask(sql="SELECT number FROM chips ORDER BY number"):
            return [one for (one,) in other.cursor().execute(sql).fetchall()]

        yield ask
        other.cursor().execute("DROP TABLE chips")
        other.close()


def test_statements_that_bring_their_begin_and_commit_are_one_transaction(stored):
    for number in (1, 2):  # the first time round, they are prepared
        with transaction.atomic():
            raw_sql.run(chips(number))
            assert number not in stored()
            raw_sql.run(chips(number + 10), last=True)
    with pytest.raises(IntegrityError), transaction.atomic():  # noqa: PT012
        raw_sql.run(chips(3))
        raw_sql.run(chips(1), last=True)
    assert stored() == [1, 2, 11, 12]


def test_an_inner_block_commits_nothing(stored):
    with transaction.atomic():
        with transaction.atomic():
            raw_sql.run(chips(1), last=True)
        transaction.set_rollback(True)
    assert stored() == []


def test_a_connection_that_died_in_the_pool_is_not_handed_out(stored):
    ((process,),) = raw_sql.fetch("SELECT pg_backend_pid()")
    connection.close()
    assert stored(f"SELECT pg_terminate_backend({process})") == [True]
    eventually(lambda: not stored(f"SELECT 1 FROM pg_stat_activity WHERE pid = {process}"))
    for _ in range(20):  # more than the pool holds
        assert raw_sql.fetch("SELECT pg_backend_pid()") != [(process,)]
        connection.close()
