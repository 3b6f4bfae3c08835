"""Test that the checker finds each fault that is planted in a copy of correct play."""

import ast
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.faults import checker
from tests.faults.network import Network
from tests.faults.people import Floorperson, TabletDealer
from tests.faults.request_log import RequestLog
from tests.serving import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def played(demo, tmp_path_factory):
    if "DATABASE_URL" in demo.env:
        pytest.skip("the faults are planted in a copy of a SQLite file")
    log, manager = (
        RequestLog(tmp_path_factory.mktemp("faults") / "requests.jsonl"),
        demo.client("manager1"),
    )
    with Network([demo.address], log, longest_delay=0.1) as network:
        dealer = TabletDealer("checked", 1, network, None).open(manager)
        for seat in (1, 2):
            dealer.enter({"type": "note", "text": f"Seat {seat} asks for a set-up."})
        floor = Floorperson("floor", 1, network, demo.account("floor1").token)
        floor.answer(dealer.table, dealer.call_the_floor())
        while (dealer.view["hand"] or {}).get("number", 0) < 4:
            dealer.step()
    pending = f"/hands?table={dealer.table}&status=complete&audit=pending"
    eventually(lambda: not manager.get(pending).json()["results"])
    return log.path, dealer.table


class RoomCopy:
    def __init__(self, database, log, table):
        self.database, self.log, self.table = database, log, table
        rows = database.execute(
            "SELECT text FROM tables_entry WHERE table_id = ? ORDER BY number", [table]
        )
        self.entries = [json.loads(text) for (text,) in rows]
        self.notes = [one for one in self.entries if one["body"].get("type") == "note"]

    def first(self, kind):
        return next(one for one in self.entries if kind in (one["kind"], one["body"].get("type")))

    def answer(self, status):
        line = {"event": "answered", "key": self.notes[0]["key"], "status": status}
        self.log.write_text(f"{self.log.read_text()}{json.dumps(line)}\n")

    def problems(self):
        self.database.execute("DELETE FROM tables_entry")
        self.database.executemany(
            "INSERT INTO tables_entry (table_id, number, seq, kind, text, hash)"
            " VALUES (?, ?, 0, '', ?, '')",
            [(self.table, at, json.dumps(one)) for at, one in enumerate(self.entries)],
        )
        _, problems = checker.check(self.log, self.database)
        return {problem.partition(":")[0] for problem in problems}


@pytest.fixture
def copy(demo, played, tmp_path):
    (log, table), file = played, demo.data / "floorcall.sqlite3"
    with closing(sqlite3.connect(file)) as real, closing(sqlite3.connect(":memory:")) as database:
        real.backup(database)
        triggers = database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in triggers.fetchall():
            database.execute(f"DROP TRIGGER {name}")
        (tmp_path / "requests.jsonl").write_text(log.read_text())
        yield RoomCopy(database, tmp_path / "requests.jsonl", table)


def test_honest_play_passes(copy):
    assert copy.problems() == set()


def test_the_checker_finds_a_lost_command(copy):
    copy.entries.remove(copy.notes[0])
    assert copy.problems() == {"lost"}


def test_the_checker_finds_a_doubled_command(copy):
    copy.entries.append(copy.notes[0])
    assert copy.problems() == {"doubled"}


def test_the_checker_finds_reordered_commands(copy):
    first, second = copy.notes
    first["number"], second["number"] = second["number"], first["number"]
    assert copy.problems() == {"out of order"}


def test_the_checker_finds_an_altered_command(copy):
    copy.notes[0]["body"]["text"] = "Something else."
    assert copy.problems() == {"not as sent"}


def test_the_checker_finds_a_command_that_nobody_sent(copy):
    copy.entries.append(copy.notes[0] | {"key": None})
    assert copy.problems() == {"never sent"}


def test_the_checker_finds_a_second_ruling(copy):
    copy.entries.append(copy.first("call_ruled") | {"key": None})
    assert copy.problems() == {"ruled twice", "never sent"}


def test_the_checker_finds_a_chip_missing_from_a_pot(copy):
    copy.first("push")["effect"]["ended"]["result"]["house"] -= 100
    assert copy.problems() == {"chips"}


def test_the_checker_finds_a_chip_missing_between_hands(copy):
    copy.first("start_hand")["effect"]["began"]["record"]["seats"][0]["stack"] -= 100
    assert copy.problems() == {"chips"}


def test_the_checker_finds_a_chip_missing_from_a_seat(copy):
    copy.database.execute(
        "UPDATE tables_table SET present = json_set(present, '$.stays.1.stack',"
        " coalesce(json_extract(present, '$.stays.1.stack'), 0) - 100)"
    )
    assert copy.problems() == {"chips"}


def test_the_checker_finds_a_hand_without_an_audit(copy):
    copy.database.execute("DELETE FROM floor_audit WHERE hand_id = ?", [copy.first("push")["hand"]])
    assert copy.problems() == {"not audited"}


@pytest.mark.parametrize(("status", "problem"), [(500, "answered 500"), (409, "refused and taken")])
def test_the_checker_finds_a_wrong_answer(copy, status, problem):
    copy.answer(status)
    assert copy.problems() == {problem}


def test_the_checker_imports_only_the_standard_library():
    nodes = [*ast.walk(ast.parse(Path(checker.__file__).read_text()))]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    names |= {one.name for node in nodes if isinstance(node, ast.Import) for one in node.names}
    assert names <= sys.stdlib_module_names
