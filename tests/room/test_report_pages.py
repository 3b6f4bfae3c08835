"""Tests what the report and count pages show. `tests/browser/test_forms.py` submits their forms."""

import pytest

from floor.jobs import long_jobs
from floor.models import Drop, JournalEntry
from tests.room.conftest import Caller
from tests.support import pdf_text

DAY = "2026-06-10"


@pytest.fixture
def played(clock, dealer, table):
    dealer.play(table, "next_hand; next_hand")
    return table


def test_the_cage_counts_blind_and_the_report_shows_the_difference(client, played, auditor):
    cage = Caller("cage1", "cage")
    client.force_login(cage.person)
    drops, count = f"tables/{played}/drops", {"day": DAY, "amount": 500}
    cage.post(drops, count, 201)
    page = client.get(f"/counts?day={DAY}").text
    assert ("$5" in page, "$6" in page) == (True, False)
    assert "Say why the count changes" in cage.post(drops, count, 400)["detail"]
    cage.post(drops, count | {"amount": 550, "reason": "Recount"}, 201)
    assert [drop.amount for drop in Drop.objects.order_by("pk")] == [500, 550]
    assert client.get("/reports").status_code == 403

    client.force_login(auditor.person)
    assert b"-$0.50" in client.get(f"/reports/period?day={DAY}").content
    assert JournalEntry.objects.latest("number").kind == "viewed"


def test_a_job_from_the_page_to_its_file(client, played, auditor):
    client.force_login(auditor.person)
    job = auditor.post("jobs", {"day": DAY, "kind": "report", "format": "pdf"}, 202)["id"]
    page = f"/reports/jobs/{job}"
    assert b"<progress" in client.get(page).content
    long_jobs.run_due_jobs()
    file = f"/api/v1/jobs/{job}/file"
    assert file.encode() in client.get(page).content
    assert f"Gaming day {DAY}" in pdf_text(b"".join(client.get(file).streaming_content))


def test_a_period_that_ends_before_it_begins_is_explained(client, auditor):
    client.force_login(auditor.person)
    answer = client.get(f"/reports/period?day={DAY}&last_day=2026-06-01")
    assert (answer.status_code, b"ends after it begins" in answer.content) == (400, True)


@pytest.mark.parametrize("page", ["/counts", "/reports", "/tablets", "/hands/1"])
def test_a_post_to_a_page_is_refused_and_not_ignored(client, manager, page):
    """A page that was opened before an upgrade must not look as if its form had been saved."""
    client.force_login(manager.person)
    assert client.post(page, {"day": DAY, "table": 1, "amount": "5"}).status_code == 405
