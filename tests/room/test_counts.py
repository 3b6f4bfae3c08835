"""Test the count sheet, and that no box which is off can drop out of sight."""

import io
import json
import zipfile

import openpyxl
import pytest

from floor.audit.audits import catch_up
from floor.jobs import long_jobs, tasks
from floor.models import Drop, Job
from floor.proof.verification import check_database
from tests.room.conftest import balances
from tests.support import RULES, pdf_text

DAY = "2026-06-10"
FEES = {"per": "hand", "rates": [{"players": 2, "amount": 2000, "promo": 100}]}


@pytest.fixture
def table(clock, dealer, floor, host):
    """Drop $20 and a jackpot dollar in each of the first two shifts, and let both end."""
    new = {"name": "T", "game": "mexican_poker", "rules": RULES, "fees": FEES}
    table = floor.post("tables", new, 201)["id"]
    dealer.play(table, "take_table; sit 1; sit 2; next_hand")
    clock.wait(hours=8)
    dealer.play(table, "next_hand")
    catch_up(table)
    clock.wait(hours=3)
    yield table
    assert list(check_database()) == []


@pytest.fixture
def count(cage, table):
    def enter(shift, amount, jackpot=100, status=201, second="host1", **more):
        counts = [
            {"table": table, "box_number": "17", "amount": amount, **more},
            {"table": table, "box": "jackpot", "amount": jackpot},
        ]
        sheet = {"day": DAY, "shift": shift, "second_counter": second, "counts": counts}
        return cage.post("count-sheets", sheet, status)

    return enter


def verdict(auditor, query=""):
    return auditor.get(f"report.csv?day={DAY}{query}").content.decode().partition("Verdict,")[2]


def exceptions(auditor):
    found = auditor.get("exceptions")["results"]
    return [(one["status"], one["failures"][-1]["detail"]) for one in found]


def test_boxes_that_are_right_leave_nothing_behind(auditor, count):
    assert "Not all counted" in verdict(auditor, "&shift=1")
    first, _ = count(1, 2000)["counts"]
    assert (first["box_number"], first["second_counter"]["username"]) == ("17", "host1")
    assert "No exceptions" in verdict(auditor, "&shift=1")
    assert "Boxes not counted: 2, which should hold $21." in verdict(auditor)
    count(2, 2000)
    assert not any("box" in account for account in balances(auditor))
    assert exceptions(auditor) == []


def test_an_overage_never_hides_a_shortage(client, auditor, count):
    count(1, 3200)
    count(2, 800)
    named = [
        f"T, collection box 17, shift 1 of {DAY}: $12 over.",
        f"T, collection box 17, shift 2 of {DAY}: $12 short.",
    ]
    assert exceptions(auditor) == [("open", one) for one in named]
    client.force_login(auditor.person)
    page, pdf = client.get("/reports/period").text, pdf_text(auditor.get("report.pdf").content)
    for text in (page, pdf):
        assert all(text.index(one) < text.index("Hands by the hour") for one in named)
        assert "+$12, -$12" in text
    top = openpyxl.load_workbook(io.BytesIO(auditor.get("report.xlsx").content)).worksheets[0]
    assert [row[5] for row in top.values] == ["Over or short", 12, -12]


def test_a_recount_leaves_its_trace(auditor, count):
    count(1, 800)
    assert count(1, 2000, None, status=400)["field"] == "counts[0].reason"
    count(1, 2000, None, reason="A chip was stuck")
    finding = "right at $20; recounted after a count of $8."
    assert finding in verdict(auditor, "&shift=1")
    ((status, detail),) = exceptions(auditor)
    assert (status, detail.endswith(finding)) == ("open", True)


def test_a_wrong_count_is_withdrawn_once(auditor, cage, count):
    wrong = count(1, 99900)["counts"][0]["id"]
    path, why = f"drops/{wrong}/withdraw", {"reason": "It was another table's box"}
    withdrawal = cage.post(path, why, 201)["id"]
    assert cage.post(path, why, 409)["code"] == "count_replaced"
    assert cage.post(f"drops/{withdrawal}/withdraw", why, 409)["code"] == "count_replaced"
    assert "not counted, should hold $20; withdrawn after a count of $999." in verdict(auditor)
    count(1, 2000, None)
    listed = [one for one in auditor.get("drops")["results"] if one["box"] == "collection"]
    assert [(one["amount"], one["is_withdrawal"], one["corrected_by"]) for one in listed] == [
        (2000, False, None),
        (0, True, None),
        (99900, False, withdrawal),
    ]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"shift": 3}, "shift"),
        ({"second": "cage1"}, "second_counter"),
        ({"second": "dealer1"}, "second_counter"),
        ({"amount": None}, "counts[0].amount"),
        ({"jackpot": -1}, "counts[1].amount"),
        ({"box": "jackpot"}, "counts[1].box"),
    ],
)
def test_a_bad_sheet_names_its_field_and_records_nothing(count, change, field):
    assert count(**{"shift": 1, "amount": 2000} | change, status=400)["field"] == field
    assert not Drop.objects.exists()


def test_a_shifts_count_does_not_silently_replace_a_days(auditor, cage, count, table):
    path = f"tables/{table}/drops"
    cage.post(path, {"day": DAY, "amount": 4000}, 201)
    assert "Withdraw that count first" in count(1, 2000, status=400, reason="By shift")["detail"]
    cage.post(path, {"day": DAY, "shift": 1, "amount": 2000, "reason": "By shift"}, 201)
    assert [detail.partition(": ")[2] for _, detail in exceptions(auditor)] == [
        "right at $20; recounted after a count of $40.",
        "not counted, should hold $20; withdrawn after a count of $40.",
    ]


def test_an_uncounted_box_becomes_an_exception_until_it_is_counted(clock, auditor, count):
    count(1, 2000)
    clock.set("2026-06-11T17:59-07:00")
    tasks.review_counts()
    assert exceptions(auditor) == []
    clock.wait(minutes=1)
    for _ in range(2):
        tasks.review_counts()
    assert exceptions(auditor) == [
        ("open", f"T, collection box, shift 2 of {DAY}: not counted, should hold $20."),
        ("open", f"T, jackpot box, shift 2 of {DAY}: not counted, should hold $1."),
    ]
    count(2, 2000)
    assert [status for status, _ in exceptions(auditor)] == ["resolved"] * 2


def test_a_counter_does_not_follow_up_their_own_count(client, auditor, manager, count):
    count(1, 800, second="manager1")
    exception = auditor.get("exceptions")["results"][0]["id"]
    path, step = f"exceptions/{exception}/steps", {"step": "resolve", "note": "Seen on camera"}
    manager.post(path, step, 403)
    assert [one["step"] for one in auditor.post(path, step)["steps"]] == ["opened", "resolved"]
    client.force_login(auditor.person)
    assert f'href="/audit/{exception}"' in client.get("/audit").text
    assert "Seen on camera" in client.get(f"/audit/{exception}").text


def test_the_kept_report_gets_a_version_for_new_counts(clock, auditor, count):
    clock.set("2026-06-11T06:01-07:00")
    tasks.close_the_day()
    tasks.review_counts()
    long_jobs.run_due_jobs()
    clock.wait(hours=1)
    count(1, 800)
    for _ in range(2):
        clock.wait(minutes=1)
        tasks.review_counts()
    long_jobs.run_due_jobs()
    first, second = Job.objects.order_by("pk")
    assert second.title == f"Gaming day {DAY}, version 2"
    texts = [pdf_text(b"".join(long_jobs.file_chunks(job))) for job in (first, second)]
    assert ["$12 short" in text for text in texts] == [False, True]


def test_auditors_read_every_count(client, auditor, count):
    count(1, 800)
    count(1, 2000, None, reason="Stuck")
    client.force_login(auditor.person)
    page = client.get("/counts").text
    assert ("<s>$8</s>" in page, "count-sheets" in page) == (True, False)
    job = auditor.post("jobs", {"kind": "bundle", "day": DAY}, 202)["id"]
    long_jobs.run_due_jobs()
    bundle = zipfile.ZipFile(io.BytesIO(auditor.get(f"jobs/{job}/file").getvalue()))
    assert [one["amount"] for one in json.loads(bundle.read("counts.json"))] == [800, 100, 2000]


def test_the_sheet_opens_on_the_shift_that_ended_last(client, clock, cage, table):
    clock.set("2026-06-11T06:10-07:00")
    client.force_login(cage.person)
    assert client.get("/counts").context["query"] == {"day": DAY, "shift": "3"}
    assert "That shift has not ended" in client.get("/counts?day=2026-06-11&shift=1").text
    assert client.get("/counts?day=soon").status_code == 400


def test_a_second_sheet_is_told_what_the_first_one_counted(cage, floor, count):
    count(1, 2000)
    assert "has counted this box of T." in count(1, 2100, status=400)["detail"]
    other = floor.post("tables", {"name": "U", "game": "mexican_poker", "rules": RULES}, 201)["id"]
    counts = [{"table": other, "box_number": "17", "amount": 0}]
    sheet = {"day": DAY, "shift": 1, "second_counter": "host1", "counts": counts}
    assert cage.post("count-sheets", sheet, 400)["detail"].endswith("Box 17 was counted for T")
    cage.post("count-sheets", sheet | {"shift": 2}, 201)
