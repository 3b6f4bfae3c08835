"""The pages of reports and counts, as a browser posts them."""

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
    client.force_login(Caller("cage1", "cage").person)
    count = {"day": DAY, "table": played, "amount": "5"}
    assert b"$6" not in client.post("/counts", count, follow=True).content
    assert b"Say why the count changes" in client.post("/counts", count).content
    assert (
        client.post("/counts", count | {"amount": "5.50", "reason": "Recount"}).status_code == 302
    )
    assert [drop.amount for drop in Drop.objects.order_by("pk")] == [500, 550]
    assert client.get("/reports").status_code == 403

    client.force_login(auditor.person)
    assert b"-$0.50" in client.get(f"/reports/period?day={DAY}").content
    assert JournalEntry.objects.latest("number").kind == "viewed"


def test_a_job_from_the_page_to_its_file(client, played, auditor):
    client.force_login(auditor.person)
    page = client.post("/reports", {"day": DAY, "job": "report.pdf"})["Location"]
    assert b"<progress" in client.get(page).content
    long_jobs.run_due_jobs()
    file = f"/api/v1/jobs/{page.rpartition('/')[2]}/file"
    assert file.encode() in client.get(page).content
    assert f"Gaming day {DAY}" in pdf_text(b"".join(client.get(file).streaming_content))


def test_a_period_that_ends_before_it_begins_is_explained(client, auditor):
    client.force_login(auditor.person)
    answer = client.get(f"/reports/period?day={DAY}&last_day=2026-06-01")
    assert (answer.status_code, b"ends after it begins" in answer.content) == (400, True)
