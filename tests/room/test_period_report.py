"""Test the period report, its exports and the drop counts that it compares."""

import csv
import io
from datetime import date, timedelta

import openpyxl
import pytest

from floor import periods
from floor.audit.audits import catch_up
from floor.jobs import long_jobs
from floor.models import Room
from tests.room.conftest import Caller
from tests.support import WON, pdf_text


@pytest.mark.parametrize(
    ("day", "begins", "hours"),
    [
        ("03-07", 6, [8, 8, 7]),
        ("10-31", 6, [8, 8, 9]),
        ("03-08", 2, [7, 8, 8]),
        ("11-01", 1, [9, 8, 8]),
    ],
)
def test_days_and_shifts_follow_the_wall_clock(day, begins, hours):
    room, day = Room(day_begins=begins), date.fromisoformat(f"2026-{day}")
    shifts = [periods.shift(day, number, room) for number in (1, 2, 3)]
    assert [(one.until - one.since) / timedelta(hours=1) for one in shifts] == hours
    since, until, *_ = periods.gaming_day(day, room)
    assert (since, until) == (shifts[0].since, shifts[2].until)
    edges = [since - timedelta(seconds=1), since, until - timedelta(seconds=1), until]
    assert [(periods.day_of(edge, room) - day).days for edge in edges] == [-1, 0, 0, 1]


@pytest.fixture
def shift(clock, dealer, floor, manager):
    """Play five hands three minutes apart in the first shift, and one in the second.

    Return the table's id.
    """
    table = floor.open_table("=1+1", collection=100)
    dealer.play(table, 'take_table; sit 1 player="@Peña"; sit 2; sit 3')
    hand = dealer.play(table, f'start_hand; {WON} push paid={{"1":300}}')["hand"]["id"]
    for script in ("next_hand", "next_hand", "next_hand", "start_hand"):
        clock.wait(minutes=3)
        dealer.play(table, script)
    call = dealer.post(f"tables/{table}/calls", {"reason": "misdeal"}, 201)["id"]
    clock.wait(seconds=40)
    floor.post(f"calls/{call}/claim")
    floor.post(f"calls/{call}/ruling", {"reason": "boxed", "command": {"type": "misdeal"}})
    floor.post(
        f"hands/{hand}/adjustments", {"reason": "x", "amounts": {"house": -100, "1": 100}}, 201
    )
    catch_up(table)
    clock.wait(hours=3)
    dealer.play(table, "next_hand")
    Caller("cage1", "cage").post(
        f"tables/{table}/drops", {"day": "2026-06-10", "shift": 1, "amount": 1000}, 201
    )
    return table


def test_the_report_counts_hands_money_exceptions_calls_and_rulings(auditor, shift):
    found = auditor.get("report?day=2026-06-10")
    room = {
        key: found["room"][key]
        for key in ("hands", "clean", "partial", "exceptions", "pending", "pace")
    }
    assert room == {"hands": 6, "clean": 1, "partial": 3, "exceptions": 1, "pending": 1, "pace": 20}
    assert found["collection"][str(shift)] == {
        "name": "=1+1", "expected": 1500, "recorded": 1500, "counted": 1000, "over": -200,
        "not_counted": 300, "waived": 0, "promo": 0, "paid_out": 0, "fills": 0, "credits": 0,
        "deck_changes": 0,
    }  # fmt: skip
    assert [(line["kind"], line["amount"]) for line in found["cage"]] == [("adjust", -100)]
    assert found["exceptions"] == [
        {"dealer": "Test dealer1 (dealer1)", "check": "winner", "hands": 1}
    ]
    assert (found["calls"][0]["reason"], found["calls"][0]["median_seconds"]) == ("misdeal", 40)
    assert [(one["ruling"], one["rulings"]) for one in found["rulings"]] == [
        ("Adjustment", 1),
        ("Misdeal", 1),
    ]
    assert (len(found["unaudited"]), found["hours"][6]["hands"]) == (1, 5)
    assert auditor.get("report?day=2026-06-10&shift=2")["room"]["hands"] == 1
    assert auditor.get("report?since=2026-06-10T12:01&until=2026-06-10T12:07")["room"]["hands"] == 2


def test_a_recount_needs_a_reason_and_corrects_the_first_count(auditor, manager, shift):
    count, path = {"day": "2026-06-10", "shift": 1, "amount": 1200}, f"tables/{shift}/drops"
    assert manager.post(path, count, 400)["field"] == "reason"
    assert manager.post(path, count | {"day": "2026-06-11"}, 400)["field"] == "day"
    assert manager.post(path, count | {"reason": "A chip was stuck"}, 201)["corrects"]
    assert auditor.get("report")["collection"][str(shift)]["over"] == 0


def test_a_count_of_the_wrong_period_is_replaced(auditor, manager, shift):
    path, day = f"tables/{shift}/drops", {"day": "2026-06-10", "amount": 1400, "reason": "All day"}
    assert manager.post(path, day, 201)["corrects"]
    assert auditor.get("report")["collection"][str(shift)]["counted"] == 1400
    a_month = {"since": "2026-05-01T06:00", "until": "2026-06-01T06:00", "amount": 1}
    assert manager.post(path, a_month, 400)["field"] == "until"


def test_exports_keep_formulas_as_text_and_money_as_numbers(auditor, shift):
    text = auditor.get("report.csv?sheet=collection").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1] == [
        "'=1+1",
        "15.00",
        "15.00",
        "10.00",
        "-2.00",
        "3.00",
        "0.00",
    ]
    row = openpyxl.load_workbook(io.BytesIO(auditor.get("report.xlsx").content))["Collection"][2]
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [("=1+1", "s"), (15, "n")]
    assert "=1+1 $15 $15 $10 -$2 $3" in pdf_text(auditor.get("report.pdf").content)


def test_the_list_of_hands_is_a_job_whose_file_is_kept_a_week(clock, auditor, shift):
    job = auditor.post("jobs", {"kind": "hands", "format": "csv"}, 202)
    assert (job["status"], job["total"], job["file"]) == ("waiting", 6, None)
    long_jobs.run_due_jobs()
    text = auditor.get(f"jobs/{job['id']}/file").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (len(rows), rows[0]["Began"], rows[0]["Players"][:7]) == (
        6,
        "2026-06-10T12:00:00-07:00",
        "'@Peña;",
    )
    assert (rows[0]["Game"], rows[0]["Game name"]) == ("mexican_poker", "Mexican Poker")
    clock.wait(days=8)
    long_jobs.delete_old_files()
    assert auditor.request("GET", f"jobs/{job['id']}/file").status_code == 409


def test_every_report_and_export_is_in_the_journal(client, auditor, shift):
    client.force_login(auditor.person, "django.contrib.auth.backends.ModelBackend")
    hand = auditor.get("hands")["results"][0]["id"]
    paths = [f"hands/{hand}/{end}" for end in ("report.pdf", "report.xlsx", "record", "bundle.zip")]
    paths = [f"/api/v1/{path}" for path in (*paths, "report", "report.csv")]
    paths += [f"/hands/{hand}", f"/hands/{hand}/report.pdf", "/reports/period"]
    before = len(auditor.get("journal")["results"])
    assert {client.get(path).status_code for path in paths} == {200}
    assert [one["by"] for one in auditor.get("journal")["results"][:-before]] == ["auditor1"] * len(
        paths
    )
    assert "SHA-256: " in client.get("/journal").text


@pytest.mark.parametrize(
    "query",
    ["day=06/10/2026", "day=0001-01-01", "shift=4", "shift=0", "since=2026-06-10", "table=9",
     "last_day=2020-01-01", "sheet=none", "table=" + "9" * 30],
)  # fmt: skip
def test_a_bad_period_names_its_field(auditor, query):
    problem = auditor.request("GET", f"report.csv?{query}").json()
    assert (problem["status"], problem["field"]) == (400, query.split("=")[0])


@pytest.mark.parametrize(
    ("named", "who"),
    [(' player="Regular"', "Regular"), ("", "The player seated at entry 74 of Table 1")],
)
def test_the_report_lists_only_patterns_that_stand_out(
    dealer, relief, floor, auditor, table, named, who
):
    dealer.play(table, "next_hand;" * 60)
    floor.play(table, 'start_hand; misdeal reason="boxed";' * 2)
    assert auditor.get("report")["patterns"] == []
    relief.play(table, f"take_table; stand 3; sit 3{named}" + "; next_hand" * 10)
    floor.play(table, 'start_hand; misdeal reason="boxed";' * 8)
    for hand in auditor.get("hands?status=complete&limit=6")["results"]:
        floor.post(
            f"hands/{hand['id']}/adjustments",
            {"reason": "x", "amounts": {"3": 100, "1": -100}},
            201,
        )
    assert [tuple(one.values()) for one in auditor.get("report")["patterns"]] == [
        ("Test dealer2 (dealer2)", "misdeals and void hands", 8, 18, 2, 62),
        (who, "hands with a ruling in their favour", 6, 18, 0, 222),
    ]
