"""A lock that is held too long on PostgreSQL costs one table a 503, and never a backup."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from api.server.wsgi_bridge import THREADS
from tests.production import Production, skip_if_missing
from tests.service.test_demo import seated_table
from tests.serving import eventually, send
from tests.support import commands

pytestmark = pytest.mark.slow

LOCK_TIMEOUT_SECONDS = 2
(BUY,) = commands("add_chips 1 100")


@pytest.fixture(scope="module")
def room():
    skip_if_missing()
    with Production(webs=1) as made:
        yield made


def lock_waiters(room):
    with psycopg.connect(room.postgresql.url) as database:
        return database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def test_a_locked_table_gets_503_while_the_others_play_on(room):
    floor = room.client("floor1")
    locked, other = seated_table(floor), seated_table(floor)
    with ThreadPoolExecutor(2 * THREADS) as pool, psycopg.connect(room.postgresql.url) as database:
        database.execute("SELECT 1 FROM tables_table WHERE id = %s FOR UPDATE", [locked])
        resends = [pool.submit(send, floor, locked, BUY, "buy") for _ in range(2 * THREADS)]
        eventually(lambda: lock_waiters(room))
        assert send(floor, other, BUY).status_code == 200
        answers = [resend.result() for resend in resends]
    assert {(one.status_code, one.headers["Retry-After"]) for one in answers} == {(503, "2")}
    for _ in range(2):
        assert send(floor, locked, BUY, "buy").json()["seats"][0]["stack"] == 100


def test_a_locked_table_does_not_stop_other_calls_from_escalating(room):
    floor = room.client("floor1")
    locked, other = seated_table(floor), seated_table(floor)
    calls = [
        floor.post(f"/tables/{table}/calls", json={}).json()["id"] for table in (locked, other)
    ]

    def is_escalated(call):
        return floor.get(f"/calls/{call}").json()["escalated_at"] is not None

    with psycopg.connect(room.postgresql.url) as database:
        database.execute("SELECT 1 FROM tables_table WHERE id = %s FOR UPDATE", [locked])
        assert room.client("manager1").patch("/room", json={"escalate_after": 1}).is_success
        eventually(lambda: is_escalated(calls[1]))
        assert not is_escalated(calls[0])
    eventually(lambda: is_escalated(calls[0]))


@pytest.mark.parametrize(
    ("command", "locked"), [("backup", "tables_entry"), ("migrate", "django_migrations")]
)
def test_maintenance_outlasts_the_lock_timeout(room, tmp_path, command, locked):
    arguments = [tmp_path / "room.zip"] if command == "backup" else []
    with ThreadPoolExecutor(1) as pool, psycopg.connect(room.postgresql.url) as database:
        database.execute(f"LOCK TABLE {locked}")
        running = pool.submit(room.floorcall, command, *arguments)
        eventually(lambda: lock_waiters(room))
        time.sleep(LOCK_TIMEOUT_SECONDS + 1)
    assert running.result().returncode == 0, running.result().stderr


def test_connections_have_timeouts_that_the_url_can_override(room):
    script = """
import django; django.setup()
from django.db import connection
from tables.db.raw_sql import without_timeouts
with without_timeouts():
    pass
for name in "lock_timeout", "idle_in_transaction_session_timeout", "tcp_user_timeout":
    print(connection.cursor().execute(f"SHOW {name}").fetchone()[0])
print(connection.connection.info.get_parameters()["tcp_user_timeout"])
"""
    env = room.env | {
        "DJANGO_SETTINGS_MODULE": "floor.settings",
        "DATABASE_URL": f"{room.postgresql.url}?options=-c%20lock_timeout%3D5s",
    }
    shown = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert shown.split() == ["5s", "30s", "15000", "15000"]


def test_a_resend_gets_past_connections_that_died_in_the_pool(room):
    floor = room.client("floor1")
    table = seated_table(floor)
    with psycopg.connect(room.postgresql.url) as database:
        ended = database.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        assert (True,) in ended.fetchall()
    # The pool holds up to 16, and a request finds two or three of them dead before its time is up.
    answers = (send(floor, table, BUY, "buy") for _ in range(9))
    accepted = next(answer for answer in answers if answer.status_code != 503)
    assert accepted.json()["seats"][0]["stack"] == 100
