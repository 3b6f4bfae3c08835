"""Rooms of any size for the benchmarks, filled with seeded hands through the real writer."""

import os
import random
import subprocess
import sys
import time
from collections import namedtuple
from datetime import timedelta
from functools import cache

from dealing.play import Play, listed
from dealing.records import read_record
from tests.dealing.wild_play import routine, typed

RULES = {"small_bet": 400, "big_bet": 800, "ante": 100, "collection": 100}
SEATS, TABLES, DEEP = range(1, 7), 20, 10**9

Run = namedtuple("Run", "seconds mebibytes output")


@cache
def a_hand(button, seed):
    """The commands of a full six-seat hand."""
    rng, seats = random.Random(seed), [{"seat": seat, "stack": DEEP} for seat in SEATS]
    record = {"game": "mexican_poker", "rules": RULES, "button": button, "seats": seats}
    play, commands = Play(read_record(record | {"commands": []})), []
    while not play.has_ended:
        commands.append(routine(rng, play, [listed(offer) for offer in play.offers()]))
        play.take(typed(play, commands[-1]))
    return commands


def the_hand(number):
    """Of a table whose first hand is number 0."""
    return a_hand((number - 1) % len(SEATS) + 1, number % 97)


def in_the_room(folder, *arguments, module="floor.cli.__main__", env=None):
    """Run a module in a process of its own, and measure its time and its peak memory."""
    env = (
        os.environ
        | {"FLOORCALL_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "floor.settings"}
        | (env or {})
    )
    began = time.perf_counter()
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, output.strip())


def do(folder, task, *arguments, env=None):
    return in_the_room(folder, task, *arguments, module=__spec__.name, env=env)


def fill(hands):
    """Each table deals a hand every two minutes, up to now."""
    from django.core.management import call_command
    from django.utils import timezone

    from floor import data_folder, play, staff
    from tables import history
    from tables.commands import NewTable
    from tables.transactions import atomically

    data_folder.prepare()
    call_command("migrate", verbosity=0)
    manager = staff.add_person(username="manager", name="Demo manager", roles=["manager"])
    tables, rounds = {}, int(hands) // TABLES
    began = timezone.now() - timedelta(minutes=2) * rounds

    def send(table, commands, number):
        how = {"author": tables[table], "clock": lambda: began + timedelta(minutes=2) * number}
        sent = history.write(
            table_id=table,
            work=lambda w: [*w.take({"commands": commands})] and None,
            request=None,
            key=None,
            **how,
        )
        assert not sent.refusal, sent.refusal

    for n in range(TABLES):
        dealer = staff.add_person(username=f"dealer{n}", name=f"Demo dealer {n}", roles=["dealer"])
        new = NewTable(f"Table {n + 1}", "mexican_poker", RULES)
        table = history.open_table(
            new=new, author=play.author(manager, "stock"), clock=lambda: began
        )
        tables[table.pk] = play.author(dealer, "stock")
        seating = [{"type": "sit", "seat": seat, "stack": DEEP} for seat in SEATS]
        send(table.pk, [{"type": "take_table"}, *seating], 0)
    for number in range(rounds):
        hand = [{"type": "start_hand"}, *the_hand(number)]
        atomically(lambda: [send(table, hand, number) for table in tables])  # noqa: B023


def audit():
    from django.db.models import Count

    from floor.audit import audits, backlog
    from floor.models import Audit

    for table in backlog.by_table():
        audits.catch_up(table)
    print(dict(Audit.objects.values_list("status").annotate(Count("pk"))))


def export(kind, format):
    from django.utils import timezone

    from floor.jobs import long_jobs
    from floor.periods import Period

    now = timezone.now()
    period = Period(now - timedelta(days=30), now, "A month")
    long_jobs.wake_reporter = lambda: None
    job = long_jobs.ask(kind=kind, format=format, period=period, by=None)
    long_jobs.work()
    job.refresh_from_db()
    assert job.status == "done", job.error


if __name__ == "__main__":
    import django

    django.setup()
    globals()[sys.argv[1]](*sys.argv[2:])
