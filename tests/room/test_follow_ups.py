"""Test how an audit exception is assigned, resolved and signed off."""

import pytest

from floor.audit.audits import catch_up
from tests.room.conftest import Caller
from tests.support import SHOWDOWN, WON, pdf_text


@pytest.fixture
def exception(dealer, auditor, table):
    """Return the exception of a hand paid to the wrong seat. A floorperson entered one fold."""
    dealer.play(table, f"start_hand; {WON.replace('fold 1;', '')}")
    Caller("typist", "floor").play(table, "fold 1")
    dealer.play(table, 'push paid={"1":300}')
    catch_up(table)
    (found,) = auditor.get("exceptions")["results"]
    return found


def step(caller, exception, name, **more):
    """Post a follow-up step, and return the error code or else the new status."""
    answer = caller.request("POST", f"exceptions/{exception['id']}/steps", {"step": name, **more})
    return answer.json().get("code") or answer.json()["status"]


def test_an_exception_is_assigned_resolved_signed_off_and_reported(
    floor, auditor, manager, exception
):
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
    text = pdf_text(auditor.get(f"hands/{exception['hand']}/report.pdf").content)
    for words in (
        "Failed checks: Winner. The follow-up is signed off.",
        "Pulled the video",
        "Who was",
    ):
        assert words in text
    assert auditor.get("backlog")["exceptions"] == 0


def test_nobody_who_dealt_entered_or_ruled_on_a_hand_follows_it_up(
    dealer, floor, manager, exception
):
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


def test_an_exception_is_resolved_and_signed_off_on_the_hand_page(client, auditor, exception):
    client.force_login(auditor.person, "django.contrib.auth.backends.ModelBackend")
    page, steps = f"/hands/{exception['hand']}", f"exceptions/{exception['id']}/steps"
    assert page in client.get("/audit").text
    assert f'data-api="POST {steps}"' in client.get(page).text
    assert "Say what was found" in auditor.post(steps, {"step": "resolve"}, 400)["detail"]
    auditor.post(steps, {"step": "resolve", "note": "<b>repaid"})
    assert "&lt;b&gt;repaid" in client.get(page).text
    auditor.post(steps, {"step": "sign_off"})
    assert (
        page in client.get("/audit").text,
        page in client.get("/audit?show=signed_off").text,
    ) == (False, True)


def test_whoever_misplaced_the_button_cannot_follow_it_up(dealer, auditor, table):
    mover = Caller("mover", "dealer", "auditor")
    dealer.play(table, "next_hand")
    mover.play(table, "take_table; move_button 3")
    dealer.play(table, "take_table; next_hand")
    catch_up(table)
    (found,) = auditor.get("exceptions")["results"]
    assert step(mover, found, "resolve", note="Fine") == "forbidden"


def test_a_shown_hand_cannot_be_undone_into_a_fold_unseen(dealer, table, audit):
    dealer.play(table, f"start_hand; {SHOWDOWN} show 2 Kh; undo; fold 2; show 3 7h; fold 1; push")
    assert audit() == ("exceptions", ["irregularities"])


def test_a_card_entered_for_the_wrong_seat_and_undone_audits_clean(dealer, table, audit):
    dealer.play(table, f"start_hand; {SHOWDOWN} show 2 7h; undo; fold 2; show 3 7h; fold 1; push")
    assert audit() == ("clean", [])


def test_a_clean_report_mentions_an_earlier_exception_that_is_still_open(
    dealer, auditor, table, exception
):
    dealer.play(table, "retract; push")
    catch_up(table)
    text = pdf_text(auditor.get(f"hands/{exception['hand']}/report.pdf").content)
    assert "An earlier version had an exception, whose follow-up has not been signed off" in text
