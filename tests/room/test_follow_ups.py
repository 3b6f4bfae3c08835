import pytest

from floor.audit.audits import catch_up
from tests.room.conftest import Caller
from tests.support import WON, pdf_text


@pytest.fixture
def exception(dealer, auditor, table):
    """The floor enters the last fold of a hand that is then paid to the wrong seat."""
    dealer.play(table, f"start_hand; {WON.replace('fold 1;', '')}")
    Caller("typist", "floor").play(table, "fold 1")
    dealer.play(table, 'push paid={"1":300}')
    catch_up(table)
    (found,) = auditor.get("exceptions")["results"]
    return found


def step(caller, exception, name, **more):
    answer = caller.request("POST", f"exceptions/{exception['id']}/steps", {"step": name, **more})
    return answer.json().get("code") or answer.json()["status"]


def test_from_the_queue_to_the_report(floor, auditor, manager, exception):
    assert step(manager, exception, "assign", to="floor1") == "open"
    assert len(floor.get("exceptions?assigned_to=floor1")["results"]) == 1
    assert step(auditor, exception, "sign_off") == "not_resolved"
    assert step(floor, exception, "resolve") == "invalid"
    assert step(floor, exception, "note", note="Pulled the video") == "open"
    assert step(floor, exception, "resolve", note="Misread") == "resolved"
    assert step(floor, exception, "sign_off") == "forbidden"
    assert step(auditor, exception, "reopen", note="Who was repaid?") == "open"
    assert step(floor, exception, "resolve", note="Seat 2 was repaid") == "resolved"
    assert step(auditor, exception, "sign_off") == "signed_off"
    assert step(auditor, exception, "reopen", note="No") == "already_signed_off"
    said = pdf_text(auditor.get(f"hands/{exception['hand']}/report.pdf").content)
    for words in ("Failed: winner. The follow-up is signed off.", "Pulled the video", "Who was"):
        assert words in said
    assert auditor.get("backlog")["exceptions"] == 0


def test_never_by_somebody_who_dealt_entered_or_ruled(dealer, floor, manager, exception):
    amounts = {"reason": "repaid", "amounts": {"1": -300, "2": 300}}
    floor.post(f"hands/{exception['hand']}/adjustments", amounts, 201)
    manager.request("PATCH", f"staff/{dealer.person.pk}", {"roles": ["dealer", "auditor"]})
    for caller in (dealer, floor):
        for name in ("assign", "note", "resolve", "sign_off"):
            assert step(caller, exception, name, note="mine") == "forbidden"
    for username in ("dealer1", "floor1", "typist", "nobody"):
        assert step(manager, exception, "assign", to=username) == "invalid"


def test_a_new_version_queues_only_what_is_new(floor, auditor, table, exception):
    amounts = {"reason": "repaid", "amounts": {"1": -300, "2": 300}}
    floor.post(f"hands/{exception['hand']}/adjustments", amounts, 201)
    catch_up(table)
    assert auditor.get(f"hands/{exception['hand']}/audit")["version"] == 2
    assert len(auditor.get("exceptions")["results"]) == 1


def test_on_the_page(client, auditor, exception):
    client.force_login(auditor.person, "django.contrib.auth.backends.ModelBackend")
    page, form = f"/hands/{exception['hand']}", {"follow_up": exception["id"], "step": "resolve"}
    assert page in client.get("/audit").text
    assert "Say what was found" in client.post(page, form).text
    assert "&lt;b&gt;repaid" in client.post(page, form | {"note": "<b>repaid"}, follow=True).text
    client.post(page, form | {"step": "sign_off"})
    assert (
        page in client.get("/audit").text,
        page in client.get("/audit?show=signed_off").text,
    ) == (False, True)
