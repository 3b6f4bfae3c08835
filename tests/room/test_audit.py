import pytest
from django.db import IntegrityError, transaction

from dealing.mexican_poker import endings, pots
from floor.audit import audits, checks
from floor.jobs import tasks, waking
from floor.models import Audit, AuditCursor
from tables.models import Hand
from tests.room.tampering import rewrite
from tests.support import DEALT, THIRD, WON

HAND = f"start_hand; {WON} push;"


@pytest.fixture
def audit(auditor, table):
    """Runs the job, and gives the latest hand's status with its failing checks."""

    def run():
        tasks.audit_table(table)
        found = auditor.get(f"hands/{Hand.objects.latest('pk').pk}/audit")
        return found["status"], [c["code"] for c in found["checks"] if c["result"] == "fail"]

    return run


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        (f"start_hand; {WON}", ("pending", [])),
        (HAND, ("clean", [])),
        (f"start_hand; set_stack 1 500; {WON} push", ("clean", [])),
        ("next_hand", ("partial", [])),
        (f"start_hand; {THIRD} finish_as_summary", ("partial", [])),
        (f"start_hand; {DEALT} check 2 as_played; finish_as_summary", ("exceptions", ["play"])),
        (f'start_hand; {WON} push paid={{"1":300}}', ("exceptions", ["play"])),
    ],
)
def test_the_verdict(dealer, table, audit, script, verdict):
    dealer.play(table, script)
    assert audit() == verdict


def test_the_end_of_a_hand_wakes_the_auditor(dealer, table, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as after_commit:
        dealer.play(table, f"start_hand; {WON}")
        dealer.send(table, "push", "k")
        dealer.send(table, "push", "k")
    assert [call.args for call in after_commit if call.func is waking.wake_auditor] == [(table,)]


def test_a_broker_that_is_down_costs_only_a_warning(monkeypatch, caplog):
    def down(*_, **__):
        raise ConnectionError("refused")

    monkeypatch.setattr(waking.app, "send_task", down)
    waking.wake_auditor(1)
    waking._messenger.submit(print).result()
    assert "the sweep will audit later" in caplog.text


def test_the_sweep_finds_what_was_missed_and_only_that(dealer, table):
    dealer.play(table, HAND + "next_hand; start_hand")
    assert audits.tables_behind() == [table]
    audits.catch_up(table)
    audits.catch_up(table)
    assert (audits.tables_behind(), Audit.objects.count()) == ([], 2)


def test_two_workers_on_one_hand_leave_one_audit(dealer, table):
    dealer.play(table, HAND)
    AuditCursor.objects.create(table_id=table)
    for _ in range(2):
        audits._audit(Hand.objects.get())
    assert Audit.objects.count() == 1


def test_a_retracted_hand_is_audited_anew_and_the_old_audit_stays(dealer, table, audit):
    dealer.play(table, f'start_hand; {WON} push paid={{"1":300}}')
    assert audit()[0] == "exceptions"
    dealer.play(table, "retract")
    assert audit()[0] == "pending"
    dealer.play(table, "push")
    assert audit()[0] == "clean"
    assert [*Audit.objects.order_by("version").values_list("status", flat=True)] == [
        "exceptions",
        "clean",
    ]
    with pytest.raises(IntegrityError), transaction.atomic():
        Audit.objects.update(status="clean")


def test_an_altered_entry_fails_the_chain_and_the_result(dealer, table, audit):
    dealer.play(table, HAND)
    rewrite(table, '"card":"Kd"', '"card":"2d"')
    assert audit() == ("exceptions", ["chain", "result"])


def test_a_rehashed_last_entry_fails_the_chain(dealer, table, audit):
    dealer.play(table, HAND)
    rewrite(table, '"device":"token', '"device":"tablet', rehash=True)
    assert audit() == ("exceptions", ["chain"])


def test_an_altered_stored_result_is_found(dealer, table, audit):
    dealer.play(table, HAND)
    Hand.objects.update(result=Hand.objects.get().result | {"house": 0})
    assert audit() == ("exceptions", ["result"])


def test_a_fix_to_the_engine_is_a_finding_and_never_a_changed_past(
    dealer, table, audit, monkeypatch
):
    with monkeypatch.context() as old_engine:
        old_engine.setattr(pots, "_shares", lambda pot, *_: {1: pot.amount})
        recorded = dealer.play(table, HAND)["hand"]
    assert audit() == ("exceptions", ["result"])
    assert dealer.get(f"hands/{recorded['id']}")["net"] == {"1": 100, "2": -200, "3": -200}


def test_an_engine_that_loses_chips_fails_the_money(dealer, table, audit, monkeypatch):
    monkeypatch.setattr(endings, "uncalled", lambda paid: {})
    dealer.play(table, HAND)
    assert audit() == ("exceptions", ["money"])


def test_a_recount_is_listed(dealer, table, audit):
    dealer.play(table, f"set_stack 1 9700; start_hand; set_stack 2 500; undo; {WON} push")
    assert audit() == ("clean", [])
    assert (
        Audit.objects.get().checks[-1]["detail"] == "Seat 1 was recounted from $100 to $97 (-$3)."
    )


def test_a_check_that_crashes_blocks_no_other_hand(dealer, table, audit, monkeypatch):
    def fragile(evidence):
        return checks.Finding("pass", str(1 / (evidence.hand.number - 1)))

    monkeypatch.setattr(audits, "CHECKS", (*checks.CHECKS, fragile))
    dealer.play(table, HAND + "next_hand")
    assert audit() == ("partial", [])
    assert Audit.objects.order_by("pk").first().status == "exceptions"
