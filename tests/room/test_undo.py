"""Tests that Undo takes back the last thing that was done at a table, whatever it was."""

import random

import pytest
from django.utils import timezone

from floor.audit.audits import catch_up
from floor.models import Audit, Slip, Visit
from floor.proof.verification import check_database
from tests.room.conftest import Tablet, balances
from tests.support import WON

PUSHED = f"start_hand; {WON} push"


def play_each(caller, table, script):
    """Send each command as a request of its own, as a tablet does."""
    return [caller.play(table, step) for step in script.split(";") if step.strip()][-1]


def seats_and_button(view):
    return view["seats"], view["button"]


@pytest.mark.parametrize(
    "mistake",
    [
        "fill amount=50000",
        "credit amount=50000",
        "add_chips 1 amount=90000",
        "tip 2 amount=500",
        "set_stack 1 300",
        "set_stack 1 null",
        "sit 4 20000",
        "stand 2",
        "sit_out 2",
        "hold 3",
        "move_button 2",
        "change_deck",
        'note text="Oops"',
    ],
)
def test_a_mistake_is_taken_back_and_the_hand_before_it_stays(
    dealer, auditor, table, audit, mistake
):
    before, money = play_each(dealer, table, PUSHED), balances(auditor)
    dealer.play(table, mistake)
    after = dealer.play(table, "undo_tap")
    assert after["hand"] == before["hand"]
    assert (seats_and_button(after), balances(auditor)) == (seats_and_button(before), money)
    assert not Slip.objects.filter(cancelled_by=None)
    assert sorted(Visit.objects.filter(ended_at=None).values_list("seat", flat=True)) == [1, 2, 3]
    play_each(dealer, table, "start_hand; finish_as_summary")
    assert audit() == ("partial", [])
    assert [*check_database()] == []


def test_a_rebuy_in_mid_hand_is_taken_back_before_the_bet_and_after_the_fold(dealer, table):
    play_each(dealer, table, f"start_hand; {WON.partition('fold')[0]} add_chips 1 amount=900")
    dealer.play(table, "fold 3")
    views = [dealer.play(table, "undo_tap") for _ in range(3)]
    assert [(view["hand"]["to_act"], view["seats"][0]["added"]) for view in views] == [
        (3, 900), (3, 0), (2, 0)
    ]  # fmt: skip


def test_undoing_next_hand_counts_against_nobody_and_leaves_the_push_to_undo(
    dealer, auditor, table, audit
):
    pushed = play_each(dealer, table, f"{PUSHED}; add_chips 1 amount=500")
    assert play_each(dealer, table, "start_hand; undo_tap")["hand"]["undone"]
    assert dealer.play(table, "undo_tap")["seats"][0]["stack"] == pushed["seats"][0]["stack"] - 500
    reopened = dealer.play(table, "undo_tap")["hand"]
    assert (reopened["id"], reopened["phase"]) == (pushed["hand"]["id"], "settling")
    assert auditor.get(f"hands/{reopened['id']}")["allowed"]
    assert dealer.play(table, "push")["hand"]["net"] == pushed["hand"]["net"]
    assert play_each(dealer, table, "start_hand; finish_as_summary")["hand"]["number"] == 3
    assert audit() == ("partial", [])
    assert not Audit.objects.filter(status="exceptions")
    counted = auditor.get("report")["room"]
    assert (counted["hands"], counted["called_off"]) == (2, 0)
    assert [*check_database()] == []


def test_a_seat_that_changed_hands_is_taken_back_step_by_step(dealer, table):
    before = play_each(dealer, table, PUSHED)
    play_each(dealer, table, "add_chips 2 amount=500; stand 2; sit 2 4000")
    after = play_each(dealer, table, "undo_tap; undo_tap; undo_tap")
    assert (after["seats"], after["hand"]) == (before["seats"], before["hand"])


def test_undo_reaches_what_its_own_request_did(dealer, table):
    undone = "tip 1 amount=100; undo_tap; start_hand; undo_tap; undo_tap"
    assert dealer.play(table, f"{PUSHED}; {undone}")["hand"]["phase"] == "settling"
    assert [*check_database()] == []


def test_undo_goes_back_one_hand_and_no_further(dealer, auditor, table):
    play_each(dealer, table, "next_hand; fill amount=100; next_hand; next_hand; undo_tap; undo_tap")
    assert dealer.refused(table, "undo_tap") == (409, "nothing_to_retract")
    hands = auditor.get("hands")["results"]
    assert [hand["status"] for hand in hands] == ["void", "void", "complete"]
    assert Slip.objects.get().cancelled_by is None
    counted = auditor.get("report")["room"]
    assert (counted["hands"], counted["called_off"]) == (1, 0)


def test_the_next_dealer_needs_the_floor_to_undo_a_fill(dealer, relief, floor, manager, table):
    play_each(dealer, table, f"{PUSHED}; fill amount=50000")
    assert Tablet(table, relief, manager).screen["undo"] | {"entry": 0} == {
        "label": "Fill: $500", "floor": True, "entry": 0
    }  # fmt: skip
    assert relief.refused(table, "undo_tap") == (403, "forbidden")
    assert floor.play(table, "undo_tap")["hand"]["phase"] == "complete"
    assert Slip.objects.get().cancelled_by == floor.person


def test_undo_passes_over_what_the_floor_did_or_has_canceled(dealer, floor, table):
    play_each(dealer, table, f"{PUSHED}; fill amount=100")
    floor.post(f"slips/{Slip.objects.get().pk}/cancel", {"reason": "Mistyped"})
    floor.play(table, "sit 4")
    view = dealer.play(table, "undo_tap")
    assert (view["hand"]["phase"], len(view["seats"])) == ("settling", 4)


def test_a_waiver_stops_undo(dealer, floor, table):
    play_each(dealer, table, PUSHED)
    floor.play(table, 'waive reason="Short"')
    assert floor.refused(table, "undo_tap") == (409, "nothing_to_undo")


def test_a_player_who_has_sat_down_elsewhere_is_not_brought_back(dealer, floor, table):
    member = floor.post("players", {"name": "Demo player"}, 201)["id"]
    play_each(dealer, table, f"sit 4 member={member}; stand 4")
    floor.play(floor.open_table("Table 2"), f"sit 1 member={member}")
    assert dealer.refused(table, "undo_tap") == (409, "already_seated")


def test_a_fill_that_was_queued_offline_is_undone_offline(dealer, manager, auditor, table):
    tablet = Tablet(table, dealer, manager)
    money = balances(auditor)
    assert tablet.send_queued("fill amount=500", timezone.now())
    assert tablet.send_queued("undo_tap", timezone.now())
    assert balances(auditor) == money


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_entries_and_undos_keeps_the_books(dealer, auditor, table, seed):
    rng = random.Random(seed)
    for _ in range(60):
        seat = rng.randint(1, 4)
        steps = [
            f"add_chips {seat} amount=700", f"sit {seat} 5000", f"stand {seat}", "fill amount=100",
            f"tip {seat} amount=100", f"set_stack {seat} 4000", f"sit_out {seat}", f"sit_in {seat}",
            "start_hand", "next_hand", "finish_as_summary", *["undo_tap"] * 7,
        ]  # fmt: skip
        assert dealer.send(table, rng.choice(steps)).status_code in (200, 403, 409)
    catch_up(table)
    failed = [c for one in Audit.objects.all() for c in one.checks if c["result"] == "fail"]
    assert [check for check in failed if check["code"] != "corrections"] == []
    assert [*check_database()] == []
